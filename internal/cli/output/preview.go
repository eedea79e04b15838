package output

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// maxPreview is the most lines of a fix that a block shows.
const maxPreview = 16

// The marks of a preview's lines.
const (
	added   = "+"
	removed = "-"
	place   = "@"
)

type previewLine struct{ mark, text string }

// preview returns the lines that a fix changes, imports apart. If they are too many, the removed ones go first.
func (r *Run) preview(fix *edit.Fix) []previewLine {
	finished, _ := edit.Finish(fix) // one that cannot be finished shows no lines, and -fix says why
	var lines []previewLine
	for _, file := range finished.Files() {
		for _, hunk := range hunksOf(file, finished[file]) {
			start := file.Line(file.Tokens.Pos(hunk[0].Start))
			lines = append(lines, previewLine{place, fmt.Sprintf("%s:%d", r.Relative(file.Name), start)})
			lines = append(lines, linesOf(file, hunk)...)
		}
	}
	whole := len(lines)
	if whole <= maxPreview {
		return lines
	}
	lines = slices.DeleteFunc(lines, func(line previewLine) bool { return line.mark == removed })
	lines = lines[:min(len(lines), maxPreview)]
	for len(lines) > 0 && lines[len(lines)-1].mark == place {
		lines = lines[:len(lines)-1]
	}
	return append(lines, previewLine{place, "and more, which -diff shows"})
}

// hunksOf returns the runs of edits that touch, less those to the imports.
func hunksOf(file *source.File, edits []edit.Edit) [][]edit.Edit {
	var hunks [][]edit.Edit
	for _, e := range edits {
		e = slid(file, e)
		last := len(hunks) - 1
		switch {
		case e.IsOfImports:
		case last >= 0 && isNextTo(file, hunks[last][len(hunks[last])-1], e):
			hunks[last] = append(hunks[last], e)
		default:
			hunks = append(hunks, []edit.Edit{e})
		}
	}
	return hunks
}

func isNextTo(file *source.File, earlier, later edit.Edit) bool {
	return earlier.End <= later.Start && len(bytes.TrimSpace(file.Content[earlier.End:later.Start])) == 0
}

// slid moves an insertion past a closing brace that it starts with, as a diff may put that of a new block first.
func slid(file *source.File, e edit.Edit) edit.Edit {
	first, _, _ := strings.Cut(e.Text, "\n")
	if first += "\n"; e.Start == e.End && strings.TrimSpace(first) == "}" && bytes.HasPrefix(file.Content[e.End:], []byte(first)) {
		e.Start, e.End, e.Text = e.Start+len(first), e.End+len(first), e.Text[len(first):]+first
	}
	return e
}

// linesOf returns a hunk's lines that are not blank, less the indentation that they share.
func linesOf(file *source.File, hunk []edit.Edit) []previewLine {
	var lines []previewLine
	add := func(mark, text string) {
		for line := range strings.Lines(text) {
			if strings.TrimSpace(line) != "" {
				lines = append(lines, previewLine{mark, strings.TrimRight(line, "\r\n")})
			}
		}
	}
	for _, e := range hunk {
		add(removed, string(file.Content[e.Start:e.End]))
		add(added, e.Text)
	}
	isFlush := func(line previewLine) bool { return !strings.HasPrefix(line.text, "\t") }
	for len(lines) > 0 && !slices.ContainsFunc(lines, isFlush) {
		for i := range lines {
			lines[i].text = lines[i].text[1:]
		}
	}
	for i := range lines {
		lines[i].text = strings.ReplaceAll(lines[i].text, "\t", "    ")
	}
	return lines
}
