package analyzers_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/testmodule"
)

// linked holds the cases that need the command's view of the whole program, as linked/RULE/NAME.
const linked = "./linked/..."

func list(t *testing.T, dir string, findings []*report.Finding) string {
	t.Helper()
	var text strings.Builder
	for _, f := range findings {
		fix := "no fix"
		if f.Fix != nil {
			fix = map[bool]string{true: "safe fix", false: "unsafe fix"}[f.Fix.Safe]
		} else if f.NoFix == nil {
			t.Errorf("neither a fix nor a reason: %s", describe(f))
		}
		fmt.Fprintf(&text, "%s:%d %s %s, %s\n", filepath.ToSlash(f.Pos.File[len(dir)+1:]), f.Pos.Line, f.Name(), f.Severity, fix)
	}
	return text.String()
}

// TestAllFindings holds every rule to every case, where a want comment is only about its folder's rule.
func TestAllFindings(t *testing.T) {
	dir := testmodule.Dir(t)
	project := loadCases(t, dir, nil, append(caseFolders(dir), linked)...)
	outcome := project.Analyze(driver.Options{})
	if len(outcome.Failures) > 0 {
		t.Fatalf("not analysed: %v", outcome.Failures)
	}
	found := list(t, dir, outcome.Findings)
	checkGolden(t, filepath.Join(dir, "findings.golden"), found)
	if afresh := list(t, dir, project.Analyze(driver.Options{NoReuse: true}).Findings); afresh != found {
		t.Errorf("reusing runs changes the findings; without it they are:\n%s", afresh)
	}
}

var want = regexp.MustCompile(`// want "([a-z/]+)"`)

func TestLinkedCases(t *testing.T) {
	dir := testmodule.Dir(t)
	root := filepath.Join(dir, "linked")
	checkWants(t, loadCases(t, dir, nil, linked), root, inFolderOfRule(root))
}

func TestFrameworks(t *testing.T) {
	dir := filepath.Join(testmodule.Root(t), "testdata", "frameworks")
	checkWants(t, loadCases(t, dir, nil, "./..."), dir, inFolderOfRule(dir))
}

// TestOldestLibraries expects the same findings in every case that the oldest supported libraries can compile.
func TestOldestLibraries(t *testing.T) {
	dir := testmodule.Dir(t)
	newest := unfixedFindings(t, dir)
	t.Setenv("GOFLAGS", "-modfile=oldest.mod")
	oldest := loadCases(t, dir, nil, caseFolders(dir)...).Analyze(driver.Options{})
	compiled := func(findings []*report.Finding) (described []string) {
		for _, f := range findings {
			if !slices.ContainsFunc(oldest.Failures, func(failure load.Failure) bool { return failure.Package == f.File.Package.Path() }) {
				described = append(described, describe(f)+"\n")
			}
		}
		return described
	}
	before, now := compiled(oldest.Findings), compiled(newest)
	if len(now) < len(newest)*3/4 {
		t.Errorf("only %d of %d findings are in cases that compile: %v", len(now), len(newest), oldest.Failures)
	}
	if !slices.Equal(before, now) {
		t.Error(udiff.Unified("oldest", "newest", strings.Join(before, ""), strings.Join(now, "")))
	}
}

func inFolderOfRule(root string) func(*report.Finding) bool {
	return func(f *report.Finding) bool {
		return strings.HasPrefix(f.Pos.File, filepath.Join(root, f.Rule)+string(filepath.Separator))
	}
}

// checkWants compares the findings that count with the want comments below root, and returns them.
func checkWants(t *testing.T, project *driver.Project, root string, counts func(*report.Finding) bool) []*report.Finding {
	t.Helper()
	outcome := project.Analyze(driver.Options{})
	if len(outcome.Failures) > 0 {
		t.Fatalf("not analysed: %v", outcome.Failures)
	}
	counted := slices.DeleteFunc(outcome.Findings, func(f *report.Finding) bool { return !counts(f) })
	findings := slices.Clone(counted)
	for name, file := range project.Files {
		for i, line := range strings.Split(string(file.Content), "\n") {
			match := want.FindStringSubmatch(line)
			if match == nil || !strings.HasPrefix(name, root) {
				continue
			}
			met := slices.IndexFunc(findings, func(f *report.Finding) bool {
				return f.Pos.File == name && f.Pos.Line == i+1 && strings.HasPrefix(f.Name(), match[1])
			})
			if met < 0 {
				t.Errorf("%s:%d: no %s", name, i+1, match[1])
			} else {
				findings = slices.Delete(findings, met, met+1)
			}
		}
	}
	for _, f := range findings {
		t.Errorf("unexpected: %s", describe(f))
	}
	checkUnknowns(t, project, root, outcome.Coverage)
	return counted
}

var wantUnknown = regexp.MustCompile(`// unknown "(\w+)"`)

// checkUnknowns wants a rule's unknown to be counted on each line below root whose comment names the rule.
func checkUnknowns(t *testing.T, project *driver.Project, root string, coverage report.Coverage) {
	t.Helper()
	for name, file := range project.Files {
		for i, line := range strings.Split(string(file.Content), "\n") {
			match := wantUnknown.FindStringSubmatch(line)
			if match == nil || !strings.HasPrefix(name, root) {
				continue
			}
			isHere := func(r report.Remark) bool { return r.About == match[1] && r.Pos.File == name && r.Pos.Line == i+1 }
			if !slices.ContainsFunc(coverage.Unknown, isHere) {
				t.Errorf("%s:%d: %s counts no unknown", name, i+1, match[1])
			}
		}
	}
}
