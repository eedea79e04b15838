// Package testmodule gives tests the module in testdata, which is built on the
// real Kubernetes libraries.
package testmodule

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/project"
)

// Main runs a package's tests. Those that load Kubernetes again and again spend much of their time collecting garbage, unless they may use more memory.
func Main(m *testing.M) {
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(3 << 30)
	m.Run()
}

// Root returns the repository's root, from the folder of the package under test.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	return project.Find(dir).Root
}

// Dir returns the test module's folder, with its dependencies downloaded.
func Dir(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(Root(t), "testdata")
	if out, err := exec.CommandContext(t.Context(), "go", "-C", dir, "mod", "download").CombinedOutput(); err != nil {
		t.Fatalf("go mod download: %v\n%s", err, out)
	}
	return dir
}

// Copy writes the module's go.mod, go.sum and API, and the named folders, to target.
func Copy(dir, target string, folders ...string) error {
	for _, folder := range append(folders, "api") {
		if err := os.CopyFS(filepath.Join(target, folder), os.DirFS(filepath.Join(dir, folder))); err != nil {
			return err
		}
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(target, name), text, 0o644); err != nil {
			return err
		}
	}
	return nil
}
