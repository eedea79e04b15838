package output

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/report"
)

// maxOtherWays is the most further ways to a finding that are listed with it.
const maxOtherWays = 3

// evidenceBesideTrace spells the related positions that a finding's trace does not pass.
func (r *Run) evidenceBesideTrace(f *report.Finding) []string {
	related := f.BesideTrace()
	// The other ways come last.
	firstWay := slices.IndexFunc(related, func(r report.Related) bool { return r.Message == report.OtherWay })
	var lines []string
	for i, at := range related {
		if firstWay >= 0 && i == firstWay+maxOtherWays {
			return append(lines, fmt.Sprintf("and through %d more; reconcilelint why lists them", len(related)-i))
		}
		lines = append(lines, fmt.Sprintf("%s:%d: %s", r.Relative(at.File), at.Line, at.Message))
	}
	return lines
}
