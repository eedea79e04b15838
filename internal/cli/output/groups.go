package output

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// group is the findings that one fix ends, or a single finding with no fix. The gravest comes first.
type group []*report.Finding

// lead is the finding that stands for the group.
func (g group) lead() *report.Finding { return g[0] }

// groupsOf returns the groups of some findings, the most important first.
func groupsOf(findings []*report.Finding) []group {
	var groups []group
	index := map[*edit.Fix]int{}
	for _, f := range slices.SortedStableFunc(slices.Values(findings), byImportance) {
		if i, isShared := index[f.Fix]; isShared && f.Fix != nil {
			groups[i] = append(groups[i], f)
			continue
		}
		index[f.Fix] = len(groups)
		groups = append(groups, group{f})
	}
	return groups
}

// byImportance puts the graver of two findings first.
func byImportance(a, b *report.Finding) int {
	return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(mildness(a), mildness(b)))
}

// mildness orders findings of one severity. A returned Conflict is retried by the work queue, so it costs the least.
func mildness(f *report.Finding) int {
	if isReturnedConflict(f) {
		return 1
	}
	return 0
}

func isReturnedConflict(f *report.Finding) bool { return f.Name() == "staleupdate/returned" }
