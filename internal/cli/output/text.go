package output

import (
	"fmt"
	"io"
	"strings"
	"unicode"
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
		text = fmt.Appendf(text, "%s: %s: %s (%s)\n", Printable(run.position(f)), f.Severity, Printable(f.Message), f.Rule)
	}
	_, err := w.Write(text)
	return err
}
