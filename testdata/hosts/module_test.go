package hosts

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// module is a user's module, with some of the cases and no helper package.
type module struct {
	*testing.T
	dir string
	// lintCache is golangci-lint's. It starts empty, and stays warm from one step to the next.
	lintCache string
	// goplsAnalyses turns analyzers of gopls on or off.
	goplsAnalyses map[string]bool
}

func newModule(t *testing.T, folders []string) *module {
	m := &module{T: t, dir: t.TempDir(), lintCache: t.TempDir()}
	for _, folder := range append([]string{"api"}, folders...) {
		m.must(os.CopyFS(filepath.Join(m.dir, folder), os.DirFS(filepath.Join("..", folder))))
	}
	m.copy("../../.golangci.example.yml", ".golangci.yml")
	return m
}

// newRealModule returns a module on the real libraries.
func newRealModule(t *testing.T, folders ...string) *module {
	m := newModule(t, folders)
	m.copy("../go.mod", "go.mod")
	m.copy("../go.sum", "go.sum")
	m.goplsAnalyses = withoutStockAnalyzers(m)
	return m
}

func (m *module) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *module) read(name string) string {
	text, err := os.ReadFile(filepath.Join(m.dir, name))
	m.must(err)
	return string(text)
}

func (m *module) write(name, text string) {
	m.must(os.WriteFile(filepath.Join(m.dir, name), []byte(text), 0o644))
}

func (m *module) copy(from, name string) {
	text, err := os.ReadFile(from)
	m.must(err)
	m.write(name, string(text))
}

// sources returns the Go files of the cases.
func (m *module) sources() []string {
	var names []string
	m.must(fs.WalkDir(os.DirFS(m.dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") && !strings.HasPrefix(name, "internal/") {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func (m *module) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(m.Context(), name, args...)
	cmd.Dir = m.dir
	cmd.Env = append(cmd.Environ(), "GOLANGCI_LINT_CACHE="+m.lintCache)
	return cmd
}

// run returns a command's output. Findings make a host fail, so callers judge by that.
func (m *module) run(name string, args ...string) string {
	cmd := m.command(name, args...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		m.Fatal(err)
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	m.Logf("%s %v took %.1fs of CPU:\n%s", filepath.Base(name), args, cpu.Seconds(), out)
	return string(out)
}
