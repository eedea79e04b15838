package analyzers_test

import (
	"bytes"
	"go/format"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/analyzers"
	"github.com/reconcilelint/reconcilelint/internal/edit"
	"github.com/reconcilelint/reconcilelint/internal/suite"
	"github.com/reconcilelint/reconcilelint/internal/testmodule"
)

// fixesByFile returns each file's findings that have a fix there, with the settled edits.
func fixesByFile(t *testing.T, findings []*suite.Finding) (map[string][]*suite.Finding, map[*edit.Change][]edit.Edit) {
	t.Helper()
	settled, err := suite.Settle(findings)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]*suite.Finding{}
	for _, f := range findings {
		if len(settled[f.Fix]) > 0 {
			files[f.Fix.File.Name] = append(files[f.Fix.File.Name], f)
		}
	}
	return files, settled
}

func TestOnlyUnsafeFixesAreMissing(t *testing.T) {
	var missing []string
	for _, f := range lintCases(t, testmodule.Dir(t), nil).Findings {
		if f.Fix == nil && f.Rule != "directive" {
			missing = append(missing, filepath.Base(f.Pos.File))
		}
	}
	if want := []string{"getafterchange.go", "generatedsecret.go"}; !slices.Equal(missing, want) {
		t.Errorf("findings without a fix: %v, want %v", missing, want)
	}
}

// TestEachFixAlone applies one fix a file at a time. The result must type-check,
// be formatted, and have fewer findings of that rule.
func TestEachFixAlone(t *testing.T) {
	dir := testmodule.Dir(t)
	before := lintCases(t, dir, nil).Findings
	files, settled := fixesByFile(t, before)
	count := func(findings []*suite.Finding, like *suite.Finding) int {
		return len(slices.DeleteFunc(slices.Clone(findings), func(f *suite.Finding) bool {
			return f.Rule != like.Rule || f.Pos.File != like.Pos.File
		}))
	}
	for round := 0; ; round++ {
		overlay := map[string][]byte{}
		for name, findings := range files {
			if round < len(findings) {
				change := findings[round].Fix
				overlay[name] = edit.Apply(change.File.Content, settled[change])
				if formatted, err := format.Source(overlay[name]); err != nil || !bytes.Equal(formatted, overlay[name]) {
					t.Errorf("%s is not formatted after %q (%v)", name, change.Title, err)
				}
			}
		}
		if len(overlay) == 0 {
			return
		}
		after := lintCases(t, dir, overlay).Findings
		for name := range overlay {
			if fixed := files[name][round]; count(after, fixed) >= count(before, fixed) {
				t.Errorf("%s is still reported after its fix", describe(fixed))
			}
		}
	}
}

// TestAnySelectionOfFixes applies random sets of fixes, as a host may. None of
// them leaves an import unused, since fixes that would do so together are one.
func TestAnySelectionOfFixes(t *testing.T) {
	dir := testmodule.Dir(t)
	before := lintCases(t, dir, nil).Findings
	files, settled := fixesByFile(t, before)
	for seed := range uint64(3) {
		overlay := map[string][]byte{}
		for name, findings := range files {
			random := rand.New(rand.NewPCG(seed, uint64(len(findings[0].Fix.File.Content))))
			var edits []edit.Edit
			for _, f := range findings {
				if random.IntN(2) == 0 {
					edits = append(edits, settled[f.Fix]...)
				}
			}
			overlay[name] = edit.Apply(findings[0].Fix.File.Content, distinct(edits))
		}
		if after := lintCases(t, dir, overlay).Findings; len(after) >= len(before) {
			t.Errorf("seed %d: %d findings before, %d after", seed, len(before), len(after))
		}
	}
}

func TestPublicSuite(t *testing.T) {
	configured, err := analyzers.FromConfig([]byte("conflicts: allow"))
	if err != nil {
		t.Fatal(err)
	}
	for _, list := range [][]*analysis.Analyzer{analyzers.New(), configured} {
		if err := analysis.Validate(list); err != nil || list[0].Name != "staleupdate" {
			t.Errorf("the suite starts with %s, and Validate gives %v", list[0].Name, err)
		}
	}
	const want = `reconcilelint configuration:1: conflicts: unknown value "never"; use one of retry, requeue, allow`
	if _, err := analyzers.FromConfig([]byte("conflicts: never")); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
