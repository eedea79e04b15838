package fixed

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestReleasedHelpers compiles an operator that calls the helpers of version 1, beside the
// package that each release gave it, and then again once it is rid of those calls.
func TestReleasedHelpers(t *testing.T) {
	t.Parallel()
	released := filepath.Join("..", "..", "cmd", "reconcilelint", "testdata")
	for _, version := range []string{"version1", "version2"} {
		t.Run(version, func(t *testing.T) {
			m := newModule(t)
			m.must(os.CopyFS(filepath.Join(m.dir, "example"), os.DirFS(filepath.Join(released, "version1", "example"))))
			m.must(os.CopyFS(filepath.Join(m.dir, "internal"), os.DirFS(filepath.Join(released, version, "internal"))))
			m.fix("-fix")
			m.wantVet()

			m.must(os.RemoveAll(filepath.Join(m.dir, "example")))
			m.copy("example")
			m.announce("helpers")
			if fixed := m.fix("-fix"); !strings.Contains(fixed["example/widget.go"], "RetryPass") {
				t.Errorf("the plain code was not fixed:\n%s", fixed["example/widget.go"])
			}
			m.wantVet()
		})
	}
}

func (m module) wantVet() {
	m.t.Helper()
	if out, err := exec.CommandContext(m.t.Context(), "go", "-C", m.dir, "vet", "./...").CombinedOutput(); err != nil {
		m.t.Errorf("go vet: %v\n%s", err, out)
	}
}
