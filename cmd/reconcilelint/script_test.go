package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reconcilelint/reconcilelint/internal/testmodule"
)

// TestScripts drives the built binary through the scripts in testdata.
func TestScripts(t *testing.T) { runScripts(t, "testdata") }

// TestInstall builds the linter and golangci-lint once more, and needs make, jq, pre-commit and actionlint, so it has to be asked for.
func TestInstall(t *testing.T) {
	if !*install {
		t.Skip("needs -install")
	}
	runScripts(t, "testdata/install")
}

var install = flag.Bool("install", false, "also install the linter from a git URL, and follow the recipes")

func runScripts(t *testing.T, dir string) {
	module, bin := testmodule.Dir(t), t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", bin, ".").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	out, err := exec.CommandContext(t.Context(), "go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB", "GOFLAGS", "GOTOOLCHAIN").Output()
	var goEnv map[string]string
	if err := cmp.Or(err, json.Unmarshal(out, &goEnv)); err != nil {
		t.Fatal(err)
	}
	root := testmodule.Root(t)
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			for name, value := range goEnv {
				env.Setenv(name, value)
			}
			env.Setenv("PATH", bin+string(filepath.ListSeparator)+env.Getenv("PATH"))
			env.Setenv("REPOSITORY", root)
			env.Setenv("GOGC", "400") // each run is short, and most of its garbage need never be collected
			env.Setenv("HOME", env.WorkDir)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// operator DIR FOLDER... makes DIR a module with those folders of the test module.
			"operator": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(testmodule.Copy(module, ts.MkAbs(args[0]), args[1:]...))
			},
			"edit":     edit,
			"exits":    exits,
			"recipe":   recipe,
			"replace":  replace,
			"workflow": workflow,
		},
	})
}

// exits CODE ARG... runs the linter and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec("reconcilelint", args[1:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// replace FILE OLD NEW edits a file. OLD and NEW may hold Go's string escapes.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := func(text string) string {
		plain, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
		ts.Check(err)
		return plain
	}
	text, old := ts.ReadFile(args[0]), unescape(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s does not contain %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, unescape(args[2]))), 0o644))
}

// edit REPORT makes the edits of the first finding's fix in a JSON report, by their offsets. It checks that their lines agree.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	var report struct {
		Findings []struct {
			Fix struct {
				Edits []struct {
					File, Text                       string
					Line, EndLine, Offset, EndOffset int
				}
			}
		}
	}
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &report))
	for _, e := range slices.Backward(report.Findings[0].Fix.Edits) {
		text := ts.ReadFile(e.File)
		if e.Line != strings.Count(text[:e.Offset], "\n")+1 || e.EndLine != strings.Count(text[:e.EndOffset], "\n")+1 {
			ts.Fatalf("the lines and the offsets of %+v disagree", e)
		}
		ts.Check(os.WriteFile(ts.MkAbs(e.File), []byte(text[:e.Offset]+e.Text+text[e.EndOffset:]), 0o644))
	}
}
