package fixed

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const modulePath = "example.com/operator"

// module is a temporary copy of a part of this module. It starts without a helper package.
// The flag -artifacts of go test keeps it.
type module struct {
	t   *testing.T
	dir string
}

// tree holds the text of each file, by its slash-separated path.
type tree map[string]string

func newModule(t *testing.T, folders ...string) module {
	t.Helper()
	m := module{t: t, dir: t.ArtifactDir()}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join("..", name))
		m.must(err)
		m.write(name, string(text))
	}
	m.copy("api")
	m.copy(folders...)
	return m
}

func (m module) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m module) copy(folders ...string) {
	m.t.Helper()
	for _, folder := range folders {
		m.must(os.CopyFS(filepath.Join(m.dir, folder), os.DirFS(filepath.Join("..", folder))))
	}
}

func (m module) write(name, text string) {
	m.t.Helper()
	file := filepath.Join(m.dir, name)
	m.must(os.MkdirAll(filepath.Dir(file), 0o755))
	m.must(os.WriteFile(file, []byte(text), 0o644))
}

func (m module) tree() tree {
	m.t.Helper()
	files, root := tree{}, os.DirFS(m.dir)
	m.must(fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(root, name)
		files[name] = string(text)
		return err
	}))
	return files
}

// changedSince lists the files that were added, edited or removed.
func (now tree) changedSince(earlier tree) []string {
	all := maps.Clone(earlier)
	maps.Copy(all, now)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return now[name] == earlier[name] })
}

// run returns what a command prints. Exit status 1 is no failure here: the linter has it
// for findings, and go test for tests that fail, and callers read those from the output.
func (m module) run(name string, args ...string) []byte {
	m.t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(m.t.Context(), name, args...)
	cmd.Dir, cmd.Stderr = m.dir, &stderr
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1 || len(out) == 0) {
		m.t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return out
}

// finding is one in the JSON report.
type finding struct {
	Rule, Kind, File string
	Line             int
	Fix              *struct{ Safe bool }
}

func (m module) findings() []finding {
	m.t.Helper()
	var report struct{ Findings []finding }
	m.must(json.Unmarshal(m.run(linter, "-format=json"), &report))
	return report.Findings
}

// fixable returns the findings for which the report has a fix, as -fix names them.
func (m module) fixable(withUnsafe bool) (names []string) {
	m.t.Helper()
	for _, f := range m.findings() {
		if f.Fix != nil && (f.Fix.Safe || withUnsafe) {
			names = append(names, fmt.Sprintf("%s:%d (%s)", f.File, f.Line, path.Join(f.Rule, f.Kind)))
		}
	}
	return names
}

// announce runs the linter, and returns what it says it has done.
func (m module) announce(flags ...string) string {
	m.t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(m.t.Context(), linter, flags...)
	cmd.Dir, cmd.Stderr = m.dir, &stderr
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 {
		m.t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return stderr.String()
}

// fix runs the linter with the flags, checks what holds for every fix, and returns the new tree.
func (m module) fix(flags ...string) tree {
	m.t.Helper()
	original, promised := m.tree(), m.fixable(slices.Contains(flags, "-unsafe-fixes"))
	announced := m.announce(flags...)
	fixed := m.tree()
	for _, finding := range promised {
		if !strings.Contains(announced, "fixed "+finding+": ") {
			m.t.Errorf("the report has a fix for %s, and -fix did not make it", finding)
		}
	}
	if made := strings.Count("\n"+announced, "\nfixed "); made != len(promised) {
		m.t.Errorf("the report has %d fixes, and -fix made %d:\n%s", len(promised), made, announced)
	}
	for _, name := range fixed.changedSince(original) {
		if path.Ext(name) != ".go" {
			m.t.Errorf("the fixes changed %s", name)
		} else if formatted, err := format.Source([]byte(fixed[name])); err != nil || string(formatted) != fixed[name] {
			m.t.Errorf("%s is not formatted:\n%s", name, fixed[name])
		}
	}
	m.run(linter, flags...)
	again := m.tree()
	for _, name := range again.changedSince(fixed) {
		m.t.Errorf("a second run changed %s from\n%s\nto\n%s", name, fixed[name], again[name])
	}
	return again
}
