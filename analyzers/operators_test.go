package analyzers_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/testmodule"
)

// TestOperators runs the cases that need a module of their own, since its markers, manifests and main decide.
// Each is testdata/operators/RULE/NAME.txtar, laid over base.txtar unless it has a whole operator in operator/.
// A file NAME.fixed holds a part of NAME after the fixes.
func TestOperators(t *testing.T) {
	dir := testmodule.Dir(t)
	archives, err := filepath.Glob(filepath.Join(dir, "operators", "*", "*.txtar"))
	if err != nil || len(archives) == 0 {
		t.Fatalf("found %d cases: %v", len(archives), err)
	}
	for _, archive := range archives {
		rule := filepath.Base(filepath.Dir(archive))
		t.Run(rule+"/"+strings.TrimSuffix(filepath.Base(archive), ".txtar"), func(t *testing.T) {
			t.Parallel()
			module := t.TempDir()
			if err := testmodule.Copy(dir, module); err != nil {
				t.Fatal(err)
			}
			extract(t, archive, module)
			if _, err := os.Stat(filepath.Join(module, "operator")); err != nil {
				extract(t, filepath.Join(dir, "operators", "base.txtar"), module)
				extract(t, archive, module)
			}
			isOfRule := func(f *report.Finding) bool { return f.Rule == rule }
			project := loadCases(t, module, nil, "./...")
			found := checkWants(t, project, module, isOfRule)
			// A case may have a file with the start of its first finding's message.
			if start, err := os.ReadFile(filepath.Join(module, "message")); err == nil && !strings.HasPrefix(found[0].Message, strings.TrimSpace(string(start))) {
				t.Errorf("the message is %q, want it to start with %q", found[0].Message, start)
			}
			if slices.Contains(onlyInOperators, rule) {
				checkHiding(t, project, module, found, isOfRule)
			}
			checkOperatorFixes(t, module, found, isOfRule)
		})
	}
}

func extract(t *testing.T, name, dir string) {
	t.Helper()
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		target := filepath.Join(dir, file.Name)
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(target, file.Data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// checkOperatorFixes wants the fixed module to type-check, and to have only the findings that had no fix.
func checkOperatorFixes(t *testing.T, module string, found []*report.Finding, counts func(*report.Finding) bool) {
	t.Helper()
	fixes := report.Fixes(found, true)
	fixed := applied(t, edit.Settle(fixes), fixes)
	for name, text := range fixed {
		if part, err := os.ReadFile(name + ".fixed"); err != nil || !strings.Contains(string(text), string(part)) {
			t.Errorf("want %q (%v) in the fixed file:\n%s", part, err, text)
		}
		if err := os.WriteFile(name, text, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if expected, _ := filepath.Glob(filepath.Join(module, "*", "*.fixed")); len(expected) != len(fixed) {
		t.Errorf("%d files were fixed, want %v", len(fixed), expected)
	}
	// Only the command adds the helper package, and its own tests cover that.
	callsHelpers := func(text []byte) bool { return bytes.Contains(text, []byte("reconcileutil.")) }
	if len(fixes) == 0 || slices.ContainsFunc(slices.Collect(maps.Values(fixed)), callsHelpers) {
		return
	}
	after := loadCases(t, module, nil, "./...").Analyze(driver.Options{})
	// A role that is generated from the markers lacks the right until it is generated again.
	awaitsGeneration := func(f *report.Finding) bool { return f.Rule == "rbac" && !strings.Contains(f.Message, "the markers") }
	found = slices.DeleteFunc(found, awaitsGeneration)
	left := slices.DeleteFunc(after.Findings, func(f *report.Finding) bool { return !counts(f) || awaitsGeneration(f) })
	withoutFix := slices.DeleteFunc(found, func(f *report.Finding) bool { return f.Fix != nil })
	if len(after.Failures) > 0 || len(left) != len(withoutFix) {
		t.Errorf("after the fixes: failures %v, and these findings:\n%s", after.Failures, list(t, module, left))
	}
}

// onlyInOperators holds the rules that follow objects, and whose cases are all whole operators.
var onlyInOperators = []string{"deadwatch", "finalizerleft", "replicafight", "restless"}

// checkHiding is TestHiding for those. It hides each function in turn.
func checkHiding(t *testing.T, project *driver.Project, module string, found []*report.Finding, counts func(*report.Finding) bool) {
	t.Helper()
	for _, hidden := range project.Analyze(driver.Options{}).Engine.Program.Funcs {
		if hidden.File == "" || strings.HasPrefix(hidden.File, filepath.Join(module, "api")) || strings.Contains(hidden.ID, "$") {
			continue
		}
		outcome := project.Analyze(driver.Options{Hidden: func(fn *ir.Func) bool { return fn.Name == hidden.Name }})
		for _, f := range outcome.Findings {
			isKnown := slices.ContainsFunc(found, func(known *report.Finding) bool { return known.Pos == f.Pos })
			if counts(f) && f.Severity == config.Error && !isKnown {
				t.Errorf("hiding %s adds an error: %s", hidden.Name, describe(f))
			}
		}
	}
}
