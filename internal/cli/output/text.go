package output

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fatih/color"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// Printable keeps control characters in users' text from acting on a terminal or a log.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func plain(w io.Writer, run *Run) error {
	var text []byte
	for _, f := range run.Findings {
		text = fmt.Appendf(text, "%s:%d:%d: %s: %s (%s)\n", Printable(run.Relative(f.Pos.File)), f.Pos.Line, f.Pos.Column, f.Severity, Printable(f.Message), f.Rule)
	}
	_, err := w.Write(text)
	return err
}

var (
	severityColours = map[config.Severity]*color.Color{
		config.Note:    color.New(color.FgCyan, color.Bold),
		config.Warning: color.New(color.FgYellow, color.Bold),
		config.Error:   color.New(color.FgRed, color.Bold),
	}
	bold, faint, green = color.New(color.Bold), color.New(color.Faint), color.New(color.FgGreen)
)

// Terminal prints each finding with its source line, trace, further evidence and fix.
func Terminal(w io.Writer, run *Run) error {
	var text []byte
	for _, f := range run.Findings {
		colour := severityColours[f.Severity]
		where := fmt.Sprintf("%s:%d:%d", Printable(run.Relative(f.Pos.File)), f.Pos.Line, f.Pos.Column)
		text = fmt.Appendf(text, "%s %s %s\n", bold.Sprint(where+":"), colour.Sprintf("%s[%s]:", f.Severity, f.Name()), Printable(f.Message))

		rest, _, _ := bytes.Cut(f.File.Content[f.Pos.Offset:], []byte("\n"))
		rest = bytes.TrimRight(rest, "\r")
		before := strings.ReplaceAll(strings.TrimLeft(linePrefix(f.File, f.Pos), " \t"), "\t", " ")
		marked := rest[:min(len(rest), f.End.Offset-f.Pos.Offset)]
		text = fmt.Appendf(text, "%s %s\n", faint.Sprintf("%5d |", f.Pos.Line), Printable(before+string(rest)))
		text = fmt.Appendf(text, "%s %s%s\n", faint.Sprint("      |"),
			strings.Repeat(" ", utf8.RuneCountInString(before)), colour.Sprint(strings.Repeat("^", utf8.RuneCount(marked))))

		text = appendTrace(text, f.Trace)
		shown, more := shortened(f.BesideTrace())
		for _, related := range shown {
			text = fmt.Appendf(text, "%s %s:%d: %s\n", faint.Sprint("      ="), Printable(run.Relative(related.File)), related.Line, Printable(related.Message))
		}
		if more > 0 {
			text = fmt.Appendf(text, "%s and through %d more; reconcilelint why lists them\n", faint.Sprint("      ="), more)
		}
		if f.Fix != nil {
			text = fmt.Appendf(text, "%s %s\n\n", green.Sprint("   fix:"), Printable(f.Fix.Title))
		} else {
			text = fmt.Appendf(text, "%s %s\n\n", faint.Sprint("no fix:"), Printable(f.NoFix.Error()))
		}
	}
	_, err := w.Write(text)
	return err
}

func appendTrace(text []byte, trace []report.Step) []byte {
	for _, line := range report.Lines(trace) {
		text = fmt.Appendf(text, "%s %s\n", faint.Sprint("      |"), Printable(line))
	}
	return text
}

// shortened leaves out all but the first few of the other ways to a finding, which come last.
func shortened(related []report.Related) (shown []report.Related, more int) {
	const otherWays = 3
	first := slices.IndexFunc(related, func(r report.Related) bool { return r.Message == report.OtherWay })
	if first < 0 || len(related) <= first+otherWays {
		return related, 0
	}
	return related[:first+otherWays], len(related) - first - otherWays
}
