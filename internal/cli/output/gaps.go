package output

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// maxNamed is the most files that one line about gaps names. JSON has them all.
const maxNamed = 3

// Unseen returns the lines that say what the run has not looked at: nested modules, reconcilers, and whole rules.
func Unseen(run *Run) []string {
	var lines []string
	for _, root := range run.LeftOut {
		lines = append(lines, fmt.Sprintf("reconcilelint: the nested module in %s was not linted; add -all-modules, or list it under exclude", run.Relative(root)))
	}
	var causes []string
	byCause := map[string][]report.Gap{}
	for _, gap := range run.Coverage.Unseen {
		// Beside an operator that was linted, these are no news.
		if (gap.IsExcluded || gap.IsForTests) && run.Coverage.Reconcilers > 0 && !run.Verbose {
			continue
		}
		if byCause[gap.Cause] == nil {
			causes = append(causes, gap.Cause)
		}
		byCause[gap.Cause] = append(byCause[gap.Cause], gap)
	}
	for _, cause := range causes {
		lines = append(lines, "reconcilelint: "+run.describeGaps(byCause[cause])+": "+cause)
	}
	return lines
}

// describeGaps spells some that have one cause.
func (r *Run) describeGaps(gaps []report.Gap) string {
	var rules, files []string
	var places []model.Pos
	for _, gap := range gaps {
		rules, files, places = append(rules, gap.About), append(files, r.Relative(gap.Pos.File)), append(places, gap.Pos)
	}
	slices.Sort(rules)
	slices.Sort(files)
	rules, files = slices.Compact(rules), slices.Compact(files)
	where := strings.Join(files[:min(len(files), maxNamed)], ", ")
	if len(files) > maxNamed {
		where += " and " + Count(len(files)-maxNamed, "more file")
	}
	subject := "the reconciler in " + where
	if len(slices.Compact(places)) > 1 {
		subject = "each reconciler in " + where
	}
	if rules[0] == report.AboutReconciler {
		return "did not lint " + subject
	}
	return strings.Join(rules, ", ") + " did not check " + subject
}
