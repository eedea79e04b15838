package output

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// maxRecalled is the most groups of errors that the summary lists again.
const maxRecalled = 5

// recalledErrors lists the groups with errors again, since their blocks or lines may be screens away.
func recalledErrors(run *Run) []string {
	groups := groupsOf(run.Findings)
	if len(groups) == 1 {
		return nil
	}
	var lines []string
	groups = slices.DeleteFunc(groups, func(g group) bool { return !isError(g.lead()) })
	for i, g := range groups {
		errors := slices.DeleteFunc(g, func(f *report.Finding) bool { return !isError(f) })
		if i == maxRecalled {
			return append(lines, "  and more, above")
		}
		where := fmt.Sprintf("%s (%s)", run.position(g.lead()), g.lead().Name())
		if len(errors) > 1 {
			where += fmt.Sprintf(" and %d more", len(errors)-1)
		}
		lines = append(lines, "  error at "+where+", "+cureOf(g.lead()))
	}
	return lines
}

func isError(f *report.Finding) bool { return f.Severity == config.Error }

func cureOf(f *report.Finding) string {
	switch {
	case f.Fix == nil:
		return "to mend by hand"
	case f.IsFixable():
		return "which -fix ends"
	}
	return "whose fix is unsafe"
}

// nextStep returns the one thing to do about a run, or "" if it has passed. What is gravest decides, and of that, what takes the least work.
func nextStep(run *Run) string {
	if len(run.Failures) > 0 {
		return "Next: see to what was not analysed, which is named above, and run again."
	}
	failing := run.matching((*report.Finding).Fails)
	if len(failing) == 0 {
		return ""
	}
	first := slices.MinFunc(failing, byImportance)
	gravest := slices.DeleteFunc(failing, func(f *report.Finding) bool { return byImportance(first, f) < 0 })
	var step string
	switch {
	case slices.ContainsFunc(gravest, (*report.Finding).IsFixable):
		step = fixStep(run)
	case first.Fix != nil:
		step = fmt.Sprintf("check the unsafe fix for the %s at %s; -diff -unsafe-fixes shows it whole.", first.Severity, run.position(first))
	default:
		step = fmt.Sprintf(`mend the %s at %s by hand; "reconcilelint explain %s" says how.`, first.Severity, run.position(first), first.Rule)
	}
	if isReturnedConflict(first) {
		step += ` If you return Conflicts on purpose, put "conflicts: allow" in ` + config.FileName + " instead."
	}
	return "Next: " + step
}

func fixStep(run *Run) string {
	fixable := run.matching((*report.Finding).IsFixable)
	ended := Count(len(fixable), "finding")
	if errors := run.count(func(f *report.Finding) bool { return isError(f) && f.IsFixable() }); errors > 0 && errors < len(fixable) {
		ended += ", " + Count(errors, "error") + " among them"
	}
	return fmt.Sprintf("run it again with -fix, which makes %s to end %s; -diff shows that first.", Count(len(groupsOf(fixable)), "change"), ended)
}
