package output

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver/apply"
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
		return "which -fix mends"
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
		step = fmt.Sprintf("judge the unsafe fix for the %s at %s. To see it, run %s", first.Severity, run.position(first), run.again("-diff")+" -unsafe-fixes")
	default:
		step = fmt.Sprintf("mend the %s at %s by hand. To see how, run reconcilelint explain %s", first.Severity, run.position(first), first.Rule)
	}
	return "Next: " + step
}

// again returns the run's command line with some more flags.
func (r *Run) again(flags string) string {
	words := []string{"reconcilelint", flags}
	for _, arg := range r.Args {
		if !plainWord.MatchString(arg) {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\w./:@=,+-]+$`)

func fixStep(run *Run) string {
	fixable := run.matching((*report.Finding).IsFixable)
	ended := Count(len(fixable), "finding")
	if errors := run.count(func(f *report.Finding) bool { return isError(f) && f.IsFixable() }); errors > 0 && errors < len(fixable) {
		ended += ", " + Count(errors, "error") + " among them,"
	}
	return fmt.Sprintf("mend %s with %s. Run %s", ended, Count(len(groupsOf(fixable)), "change"), run.again("-fix"))
}

// hints returns what to know before that step.
func hints(run *Run) []string {
	var lines []string
	wanted := apply.WantedHelpers(report.WantedFixes(run.Findings))
	for _, dir := range slices.Sorted(maps.Keys(wanted)) {
		lines = append(lines, "The fixes call helpers that -fix writes into "+run.Relative(dir)+". They add no dependency.")
	}
	failing := run.matching((*report.Finding).Fails)
	if len(failing) > 0 && isReturnedConflict(slices.MinFunc(failing, byImportance)) {
		lines = append(lines, `If you return Conflicts on purpose, put "conflicts: allow" in `+config.FileName+".")
	}
	return lines
}
