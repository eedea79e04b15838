package fixed

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const helperPackage = "internal/reconcileutil"

func TestBehaviour(t *testing.T) { testSuite(t, "behaviour") }

func TestRaces(t *testing.T) { testSuite(t, "races") }

// The comments that stand above a test which holds after one level of fixes alone.
const safeOnly, unsafeOnly = "Safe fixes only", "Unsafe fixes only"

// testSuite runs the tests in a folder on its reconcilers: as they are, and after each level of fixes.
func testSuite(t *testing.T, suite string) {
	t.Parallel()
	t.Run("unfixed", func(t *testing.T) {
		t.Parallel()
		wantOnlyCuresToFail(t, runSuite(newModule(t, suite)))
	})
	t.Run("safe", func(t *testing.T) {
		t.Parallel()
		m := newModule(t, suite)
		wantAllToPass(t, runSuite(m, testsUnder(unsafeOnly, fixSuite(m, suite, "-fix"))...))
	})
	t.Run("unsafe", func(t *testing.T) {
		t.Parallel()
		m := newModule(t, suite)
		wantAllToPass(t, runSuite(m, testsUnder(safeOnly, fixSuite(m, suite, "-fix", "-unsafe-fixes"))...))
	})
}

// testsUnder returns the names of the tests whose last line of comment starts with a text.
func testsUnder(comment string, files tree) (names []string) {
	marked := regexp.MustCompile(`(?m)^// ` + comment + `.*\nfunc (Test\w+)`)
	for _, text := range files {
		for _, match := range marked.FindAllStringSubmatch(text, -1) {
			names = append(names, match[1])
		}
	}
	return names
}

// runSuite runs more tests at once than there may be cores, since those on a server mostly wait.
func runSuite(m module, skipped ...string) []*verdict {
	m.t.Helper()
	return m.test("-parallel=8", "-skip=^("+strings.Join(skipped, "|")+")$", "./...")
}

// fixSuite fixes the reconcilers, and wants the code that judges them left alone.
func fixSuite(m module, suite string, flags ...string) tree {
	m.t.Helper()
	original := m.tree()
	fixed := m.fix(flags...)
	for _, name := range fixed.changedSince(original) {
		if folder := path.Dir(name); folder == suite || folder == suite+"/rig" {
			m.t.Errorf("the fixes changed %s, which judges them", name)
		}
	}
	return fixed
}

func isCure(v *verdict) bool { return strings.HasPrefix(v.name, "TestCures") }

// wantOnlyCuresToFail shows that each TestCures sees its bug, and that each TestKeeps describes the unfixed code.
func wantOnlyCuresToFail(t *testing.T, verdicts []*verdict) {
	t.Helper()
	if !slices.ContainsFunc(verdicts, isCure) {
		t.Error("no TestCures ran")
	}
	for _, v := range verdicts {
		if isCure(v) && v.passed {
			t.Errorf("%s passes without a fix", v.name)
		} else if !isCure(v) && !v.passed {
			t.Errorf("%s fails without a fix:\n%s", v.name, v.output)
		}
	}
}

func wantAllToPass(t *testing.T, verdicts []*verdict) {
	t.Helper()
	if !slices.ContainsFunc(verdicts, func(v *verdict) bool { return v.pkg == helperPackage }) {
		t.Errorf("the fixes wrote no tests into %s", helperPackage)
	}
	if text := failures(verdicts); text != "" {
		t.Errorf("after the fixes:\n%s", text)
	}
}
