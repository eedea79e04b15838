package fixed

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
)

const helperPackage = "internal/reconcileutil"

func TestBehaviour(t *testing.T) { testSuite(t, "behaviour") }

func TestRaces(t *testing.T) { testSuite(t, "races") }

// testSuite runs the tests in a folder on its reconcilers: as they are, and after each level of fixes.
func testSuite(t *testing.T, suite string) {
	t.Run("unfixed", func(t *testing.T) { wantOnlyCuresToFail(t, runSuite(newModule(t, suite))) })

	var safe tree
	t.Run("safe", func(t *testing.T) {
		m := newModule(t, suite)
		safe = fixSuite(m, suite, "-fix")
		wantAllToPass(t, runSuite(m))
	})
	t.Run("unsafe", func(t *testing.T) {
		m := newModule(t, suite)
		if maps.Equal(fixSuite(m, suite, "-fix", "-unsafe-fixes"), safe) {
			t.Log("the same tree as after the safe fixes, so its tests have run")
			return
		}
		wantAllToPass(t, runSuite(m))
	})
}

// runSuite runs more tests at once than there may be cores, since those on a server mostly wait.
func runSuite(m module) []*verdict {
	m.t.Helper()
	return m.test("-parallel=8", "./...")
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
