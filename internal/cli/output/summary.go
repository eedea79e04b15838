package output

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// Count spells a number of things.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Summary returns what follows the findings: what was not analysed, stale
// baseline entries, the totals, and what to do next.
func Summary(run *Run) string {
	lines := Failures(run)
	lines = slices.Concat(lines, Unread(run), Unseen(run), Installs(run, run.Verbose))
	for _, e := range run.Stale {
		line := fmt.Sprintf("stale baseline entry: %s %s in %s", e.File, e.Name, e.Func)
		if e.Caller != "" {
			line += ", from " + e.Caller
		}
		lines = append(lines, line)
	}
	if len(run.Stale) > 0 {
		lines = append(lines, "Drop stale entries with -write-baseline.")
	}
	if run.Verbose {
		for _, u := range run.Coverage.Unknown {
			lines = append(lines, fmt.Sprintf("%s:%d:%d: unknown %s: %s", run.Relative(u.Pos.File), u.Pos.Line, u.Pos.Column, u.About, u.Text))
		}
		for _, pos := range run.Coverage.Skipped {
			lines = append(lines, fmt.Sprintf("%s:%d:%d: skipped as test support", run.Relative(pos.File), pos.Line, pos.Column))
		}
	}
	if run.Packages+run.Coverage.Reconcilers > 0 {
		lines = append(lines, coverage(run))
	}
	lines = append(lines, totals(run))
	lines = slices.Concat(lines, recalledErrors(run), Fixable(run), hints(run))
	if step := nextStep(run); step != "" {
		lines = append(lines, step)
	}
	return Lines(lines)
}

// Lines makes text that is safe to print.
func Lines(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(Printable(line) + "\n")
	}
	return text.String()
}

// Failures returns the lines that say what was not analysed, and why.
func Failures(run *Run) []string {
	var lines []string
	for _, failure := range run.Failures {
		lines = append(lines, "reconcilelint: "+headline(failure))
		for line := range strings.Lines(strings.Join(run.causes(failure), "\n")) {
			lines = append(lines, "\t"+strings.TrimSpace(line))
		}
	}
	return lines
}

// Unread returns the lines that name the manifests which could not be read.
func Unread(run *Run) []string {
	var lines []string
	if len(run.Coverage.Unread) > maxNamed && !run.Verbose {
		for _, unread := range run.Coverage.Unread {
			lines = append(lines, run.Relative(unread.File))
		}
		return []string{"reconcilelint: these manifests were not read in full, and -v says why: " + strings.Join(slices.Compact(lines), ", ")}
	}
	for _, unread := range run.Coverage.Unread {
		lines = append(lines, fmt.Sprintf("reconcilelint: the manifest %s was not read in full: %s", run.Relative(unread.File), unread.Cause))
	}
	return lines
}

// Fixable returns the line that counts the findings with a fix, if there are any.
func Fixable(run *Run) []string {
	allowed := run.count((*report.Finding).IsFixable)
	others := len(report.Fixes(run.Findings, true)) - allowed
	unsafe := allowed - len(report.Fixes(run.Findings, false))
	if allowed+others == 0 {
		return nil
	}
	text := fmt.Sprintf("%d can be fixed with -fix", allowed)
	if unsafe > 0 {
		text += fmt.Sprintf(" (%d by an unsafe fix)", unsafe)
	}
	if others > 0 {
		text += fmt.Sprintf(", and %d more with -unsafe-fixes", others)
	}
	return []string{text + "; -diff shows the changes first."}
}

func totals(run *Run) string {
	var counts []string
	for _, severity := range []config.Severity{config.Error, config.Warning, config.Note} {
		if n := run.count(func(f *report.Finding) bool { return f.Severity == severity }); n > 0 {
			counts = append(counts, Count(n, severity.String()))
		}
	}
	text := cmp.Or(strings.Join(counts, ", "), "No findings")
	if run.countFixed() > 0 {
		text = "Fixed " + Count(run.countFixed(), "finding") + ". " + text + " left"
	}
	text += " in " + Count(run.Packages, "package")
	if len(run.Known) > 0 {
		text += fmt.Sprintf(" (%d more in the baseline)", len(run.Known))
	}
	if run.Earlier > 0 {
		text += fmt.Sprintf(" (%d more already in %s)", run.Earlier, run.Since)
	}
	if n := len(run.Failures); n > 0 && run.Packages == 0 && !slices.ContainsFunc(run.Failures, func(f load.Failure) bool { return f.Partly }) {
		return "Nothing was analysed."
	} else if n > 0 {
		text += "; " + strconv.Itoa(n) + " more could not be analysed in full"
	}
	return text + "."
}

func coverage(run *Run) string {
	c := run.Coverage
	text := fmt.Sprintf("Found %s. Judged %d of %s", Count(c.Reconcilers, "reconciler"), c.WritesJudged, Count(c.WritesJudged+c.WritesUnknown, "write"))
	if others := len(c.Unknown) - c.WritesUnknown; others > 0 {
		text += ", with " + Count(others, "other unknown")
	}
	if len(c.Unknown) > 0 && !run.Verbose {
		text += "; -v lists what is unknown"
	}
	if len(c.Skipped) > 0 {
		text += ". Skipped " + Count(len(c.Skipped), "function") + " as test support"
	}
	return text + "."
}
