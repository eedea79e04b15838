package output

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

var (
	severityColours = map[config.Severity]*color.Color{
		config.Note:    color.New(color.FgCyan, color.Bold),
		config.Warning: color.New(color.FgYellow, color.Bold),
		config.Error:   color.New(color.FgRed, color.Bold),
	}
	bold, faint = color.New(color.Bold), color.New(color.Faint)
	green, red  = color.New(color.FgGreen), color.New(color.FgRed)
)

// screen collects what a terminal is to show.
type screen struct {
	*Run
	text []byte
}

// Terminal prints a block for each group of findings. The most important comes last, since that is what stays in view.
func Terminal(w io.Writer, run *Run) error {
	s := &screen{Run: run}
	for _, g := range slices.Backward(groupsOf(run.Findings)) {
		s.showFinding(g.lead())
		s.showOthers(g)
		s.showFix(g)
		s.text = append(s.text, '\n')
	}
	_, err := w.Write(s.text)
	return err
}

// line adds a line with a mark in the margin.
func (s *screen) line(margin, text string) {
	s.text = fmt.Appendf(s.text, "%s %s\n", margin, Printable(text))
}

func (s *screen) showFinding(f *report.Finding) {
	colour := severityColours[f.Severity]
	s.line(bold.Sprint(Printable(s.position(f))+":")+" "+colour.Sprintf("%s[%s]:", f.Severity, f.Name()), f.Message)

	before, marked, after := sourceLine(f)
	s.line(faint.Sprintf("%5d |", f.Pos.Line), before+marked+after)
	indent, carets := strings.Repeat(" ", utf8.RuneCountInString(before)), strings.Repeat("^", utf8.RuneCountInString(marked))
	s.text = fmt.Appendf(s.text, "%s %s%s\n", faint.Sprint("      |"), indent, colour.Sprint(carets))

	for _, step := range report.Lines(f.Trace) {
		s.line(faint.Sprint("      |"), step)
	}
	for _, text := range s.evidenceBesideTrace(f) {
		s.line(faint.Sprint("      ="), text)
	}
}

// sourceLine returns the first line of a finding's code, with what is around it on that line.
func sourceLine(f *report.Finding) (before, marked, after string) {
	rest, _, _ := bytes.Cut(f.File.Content[f.Pos.Offset:], []byte("\n"))
	rest = bytes.TrimRight(rest, "\r")
	length := min(len(rest), f.End.Offset-f.Pos.Offset)
	before = strings.ReplaceAll(strings.TrimLeft(linePrefix(f.File, f.Pos), " \t"), "\t", " ")
	return before, string(rest[:length]), string(rest[length:])
}

// showOthers lists the rest of a group. One of the lead's own kind needs only its code.
func (s *screen) showOthers(g group) {
	for _, f := range g[1:] {
		what := fmt.Sprintf("%s[%s]: %s", f.Severity, f.Name(), f.Message)
		if f.Name() == g.lead().Name() && f.Severity == g.lead().Severity {
			_, what, _ = sourceLine(f)
		}
		s.line(faint.Sprint("  also:"), s.position(f)+": "+what)
	}
}

func (s *screen) showFix(g group) {
	f := g.lead()
	switch {
	case f.Fix == nil:
		s.line(faint.Sprint("no fix:"), f.NoFix.Error())
		return
	case len(g) > 1:
		s.line(green.Sprint("   fix:"), fmt.Sprintf("%s. It ends these %d findings", f.Fix.Title, len(g)))
	default:
		s.line(green.Sprint("   fix:"), f.Fix.Title)
	}
	colours := map[string]*color.Color{added: green, removed: red, place: faint}
	for _, line := range s.preview(f.Fix) {
		s.text = fmt.Appendln(s.text, colours[line.mark].Sprint("      ", line.mark, " ", Printable(line.text)))
	}
}
