package hosts

import (
	"fmt"
	"path"
	"path/filepath"
	"testing"
)

// stubbed lists the modules in testdata/stubs. The versions are new enough for every fix.
var stubbed = []struct{ path, version string }{
	{"k8s.io/api", "v0.37.0"},
	{"k8s.io/apimachinery", "v0.37.0"},
	{"k8s.io/client-go", "v0.37.0"},
	{"sigs.k8s.io/controller-runtime", "v0.25.0"},
}

// newStubModule returns a module on the stubs.
func newStubModule(t *testing.T, folders ...string) *module {
	m := newModule(t, folders)
	text := "module example.com/operator\n\ngo 1.26.0\n"
	for _, stub := range stubbed {
		dir, err := filepath.Abs(filepath.Join("testdata", "stubs", path.Base(stub.path)))
		m.must(err)
		text += fmt.Sprintf("\nrequire %s %s\n\nreplace %[1]s => %[3]q\n", stub.path, stub.version, dir)
	}
	m.write("go.mod", text)
	return m
}

// A name that the stubs lack would otherwise show only as a host that finds or fixes nothing.
func TestStubsHoldWhatTheHelpersNeed(t *testing.T) {
	t.Parallel()
	m := newStubModule(t)
	m.run(linter, "helpers", "-all")
	if out, err := m.command("go", "vet", "./internal/reconcileutil").CombinedOutput(); err != nil {
		t.Errorf("the helper package does not build on testdata/stubs: %v\n%s", err, out)
	}
}
