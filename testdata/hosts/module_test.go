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
}

func newModule(t *testing.T, folders ...string) *module {
	m := &module{T: t, dir: t.TempDir()}
	for _, folder := range append([]string{"api"}, folders...) {
		m.must(os.CopyFS(filepath.Join(m.dir, folder), os.DirFS(filepath.Join("..", folder))))
	}
	for from, to := range map[string]string{"../go.mod": "go.mod", "../go.sum": "go.sum", "../../.golangci.example.yml": ".golangci.yml"} {
		text, err := os.ReadFile(from)
		m.must(err)
		m.write(to, string(text))
	}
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
	return cmd
}

// run returns a command's output. Findings make a host fail, so callers judge by that.
func (m *module) run(name string, args ...string) string {
	out, _ := m.command(name, args...).CombinedOutput()
	m.Logf("%s %v:\n%s", filepath.Base(name), args, out)
	return string(out)
}
