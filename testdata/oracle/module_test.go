package oracle

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/operator/oracle/generate"
	"example.com/operator/oracle/record"
)

// module is a temporary module that holds the generated reconcilers. The flag -artifacts of go test keeps it.
type module struct {
	t           *testing.T
	dir         string
	reconcilers []generate.Reconciler
}

func newModule(t *testing.T, reconcilers []generate.Reconciler) module {
	t.Helper()
	m := module{t: t, dir: t.ArtifactDir(), reconcilers: reconcilers}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join("..", name))
		m.must(err)
		m.write(name, string(text))
	}
	m.copy("api")
	m.write("reconcilers/shared.go", generate.Shared)
	for _, r := range reconcilers {
		m.write(fileOf(r), r.Source)
	}
	return m
}

func fileOf(r generate.Reconciler) string { return "reconcilers/" + strings.ToLower(r.Name) + ".go" }

func (m module) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m module) copy(folder string) {
	m.t.Helper()
	m.must(os.CopyFS(filepath.Join(m.dir, folder), os.DirFS(filepath.Join("..", folder))))
}

func (m module) write(name, text string) {
	m.t.Helper()
	file := filepath.Join(m.dir, name)
	m.must(os.MkdirAll(filepath.Dir(file), 0o755))
	m.must(os.WriteFile(file, []byte(text), 0o644))
}

// decode runs a command, and reads the JSON that it prints.
func (m module) decode(into any, name string, args ...string) {
	m.t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(m.t.Context(), name, args...)
	cmd.Dir, cmd.Stderr = m.dir, &stderr
	out, err := cmd.Output()
	exit, hasExited := errors.AsType[*exec.ExitError](err)
	hasFindings := hasExited && exit.ExitCode() == 1 && len(out) > 0
	if err != nil && !hasFindings {
		m.t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	m.must(json.Unmarshal(out, into))
}

// linter returns the path of the binary under test.
func (m module) linter() string {
	m.t.Helper()
	if ready := os.Getenv("RECONCILELINT"); ready != "" {
		path, err := filepath.Abs(ready)
		m.must(err)
		return path
	}
	path := filepath.Join(m.t.TempDir(), "reconcilelint")
	if out, err := exec.CommandContext(m.t.Context(), "go", "-C", "../..", "build", "-o", path, "./cmd/reconcilelint").CombinedOutput(); err != nil {
		m.t.Fatalf("building the linter: %v\n%s", err, out)
	}
	return path
}

// lint returns what the linter says of each file.
func (m module) lint() map[string]verdict {
	m.t.Helper()
	var report struct {
		Findings []finding
		Coverage struct{ Unknown []unknown }
	}
	m.decode(&report, m.linter(), "-format=json", "./reconcilers")
	byFile := map[string]verdict{}
	for _, f := range report.Findings {
		v := byFile[f.File]
		if f.Severity == "error" || f.kind() == record.DroppedConflict && len(f.Trace) > 0 {
			v.errors = append(v.errors, f)
		}
		byFile[f.File] = v
	}
	for _, u := range report.Coverage.Unknown {
		v := byFile[u.File]
		v.unknowns = append(v.unknowns, u)
		byFile[u.File] = v
	}
	return byFile
}

// execute adds a program that runs the reconcilers, and returns its record of each.
func (m module) execute() []record.Reconciler {
	m.t.Helper()
	const (
		program = `package main

import (
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/oracle/execute"
	"example.com/operator/oracle/record"
	"example.com/operator/reconcilers"
)

func main() {
	execute.Main([]execute.Subject{
%s	})
}
`
		subject = `		{Inputs: %#v, New: func(w execute.Wiring) reconcile.Reconciler {
			return &reconcilers.%s{Client: w.Client, Pods: w.Pods, Strict: w.Strict}
		}},
`
	)
	var subjects strings.Builder
	for _, r := range m.reconcilers {
		fmt.Fprintf(&subjects, subject, r.Inputs, r.Name)
	}
	m.copy("oracle/execute")
	m.copy("oracle/record")
	m.write("main.go", fmt.Sprintf(program, &subjects))

	var records []record.Reconciler
	// Optimising the generated code takes longer than running it.
	m.decode(&records, "go", "run", "-gcflags=./reconcilers=-N -l", "-gcflags=.=-N -l", ".")
	if len(records) != len(m.reconcilers) {
		m.t.Fatalf("%d of %d reconcilers were run", len(records), len(m.reconcilers))
	}
	return records
}
