package analyzers_test

import (
	"bytes"
	"fmt"
	"go/format"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/testmodule"
)

// applied returns the files' text after some of the settled fixes.
func applied(t *testing.T, settled map[*edit.Fix]edit.Finished, fixes []*edit.Fix) map[string][]byte {
	t.Helper()
	all := edit.Finished{}
	for _, fix := range fixes {
		for file, edits := range settled[fix] {
			all[file] = append(all[file], edits...)
		}
	}
	overlay := map[string][]byte{}
	for file, edits := range all {
		text := edit.Apply(file.Content, distinct(edits))
		if formatted, err := format.Source(text); err != nil || !bytes.Equal(formatted, text) {
			t.Errorf("%s is not formatted after its fixes (%v)", file.Name, err)
		}
		overlay[file.Name] = text
	}
	return overlay
}

// TestEachFixAlone applies one fix to each case at a time. The result must type-check,
// be formatted, and have fewer findings of that kind.
func TestEachFixAlone(t *testing.T) {
	dir := testmodule.Dir(t)
	before := unfixedFindings(t, dir)
	count := func(findings []*report.Finding, like *report.Finding) int {
		return len(slices.DeleteFunc(slices.Clone(findings), func(f *report.Finding) bool {
			return f.Name() != like.Name() || f.Pos.File != like.Pos.File
		}))
	}
	pending := slices.DeleteFunc(slices.Clone(before), func(f *report.Finding) bool { return f.Fix == nil })
	for len(pending) > 0 {
		round, finished := map[string]*report.Finding{}, map[*edit.Fix]edit.Finished{}
		pending = slices.DeleteFunc(pending, func(f *report.Finding) bool {
			if folder := filepath.Dir(f.Pos.File); round[folder] == nil {
				round[folder] = f
				maps.Copy(finished, edit.Settle([]*edit.Fix{f.Fix}))
			}
			return round[filepath.Dir(f.Pos.File)] == f
		})
		after := lintCases(t, dir, applied(t, finished, slices.Collect(maps.Keys(finished)))).Findings
		for _, fixed := range round {
			if count(after, fixed) >= count(before, fixed) {
				t.Errorf("%s is still reported after its fix", describe(fixed))
			}
		}
	}
}

// TestAnySelectionOfFixes applies random sets of fixes, as a host may. None of
// them leaves an import unused, since fixes that would do so together are one.
func TestAnySelectionOfFixes(t *testing.T) {
	dir := testmodule.Dir(t)
	before := unfixedFindings(t, dir)
	fixes := report.Fixes(before, true)
	settled := edit.Settle(fixes)
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			chosen := slices.DeleteFunc(slices.Clone(fixes), func(*edit.Fix) bool { return random.IntN(2) == 0 })
			if after := lintCases(t, dir, applied(t, settled, chosen)).Findings; len(after) >= len(before) {
				t.Errorf("%d findings before, %d after", len(before), len(after))
			}
		})
	}
}
