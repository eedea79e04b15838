// Package edit turns the changes that fixes ask for into formatted, non-overlapping
// text edits that look after their own imports.
package edit

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Edit replaces a range of bytes.
type Edit struct {
	Start, End int
	Text       string
	// Closes is the text that this one ends, if any. Two brackets at one place are then two edits.
	Closes string
	// IsOfImports is set for a finished edit that only serves the others.
	IsOfImports bool
}

// Import is a package that new text refers to.
type Import struct {
	Name, Path string
	// Renamed is set if Name is not the package's own.
	Renamed bool
}

// Change is a fix's part in one file, as its rule wrote it: unformatted, and unaware of other fixes.
type Change struct {
	File    *source.File
	Edits   []Edit
	Imports []Import
}

func compareEdits(a, b Edit) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
}

// clash reports whether two edits cannot both be made.
func clash(a, b Edit) bool { return a != b && a.Start < b.End && b.Start < a.End }

// combine returns the edits of all the changes in order, each only once.
func combine(changes []*Change) []Edit {
	var edits []Edit
	seen := map[Edit]bool{}
	for _, change := range changes {
		for _, e := range change.Edits {
			if !seen[e] {
				edits = append(edits, e)
			}
		}
		for _, e := range change.Edits {
			seen[e] = true
		}
	}
	slices.SortStableFunc(edits, compareEdits)
	return edits
}

// Within returns the text of a range of the file after the change, unformatted.
func (c *Change) Within(start, end int) []byte {
	inside := slices.DeleteFunc(combine([]*Change{c}), func(e Edit) bool { return e.Start < start || e.End > end })
	return Apply(c.File.Content[start:end], shifted(inside, -start))
}

func shifted(edits []Edit, by int) []Edit {
	edits = slices.Clone(edits)
	for i := range edits {
		edits[i].Start += by
		edits[i].End += by
	}
	return edits
}

// Overlaps reports whether two of the change's own edits clash.
func (c *Change) Overlaps() bool { return anyPair(c.Edits, c.Edits, clash) }

func anyPair(a, b []Edit, related func(a, b Edit) bool) bool {
	return slices.ContainsFunc(a, func(x Edit) bool {
		return slices.ContainsFunc(b, func(y Edit) bool { return related(x, y) })
	})
}

// Apply makes sorted, non-overlapping edits to text.
func Apply(text []byte, edits []Edit) []byte {
	var out []byte
	done := 0
	for _, e := range edits {
		out = append(append(out, text[done:e.Start]...), e.Text...)
		done = e.End
	}
	return append(out, text[done:]...)
}

// render returns the finished edits for compatible changes to one file. They
// replace whole lines, and leave each declaration that they touch formatted.
func render(changes []*Change) ([]Edit, error) {
	file, edits := changes[0].File, combine(changes)
	finished, err := importEdits(changes, edits)
	if err != nil {
		return nil, err
	}
	for i := range finished {
		finished[i].IsOfImports = true
	}
	for decls := file.Syntax.Decls; len(decls) > 0 && len(edits) > 0; {
		lineStart, _ := wholeLines(file.Content, edits[0].Start, edits[0].Start)
		untouched := sort.Search(len(decls)-1, func(i int) bool { return file.Offset(decls[i].End()) >= lineStart })
		for untouched > 0 && file.Line(decls[untouched-1].End()) == file.Line(decls[untouched].Pos()) {
			untouched--
		}
		decls = decls[untouched:]
		start, end := wholeLines(file.Content, file.Offset(decls[0].Pos()), file.Offset(decls[0].End()))
		// Declarations may share a line.
		for decls = decls[1:]; len(decls) > 0 && file.Offset(decls[0].Pos()) < end; decls = decls[1:] {
			_, end = wholeLines(file.Content, start, file.Offset(decls[0].End()))
		}
		// A comment may be edited above a declaration, or below the last.
		start = min(start, lineStart)
		if len(decls) == 0 {
			_, end = wholeLines(file.Content, start, max(end-1, edits[len(edits)-1].End))
		}
		inside := 0
		for inside < len(edits) && edits[inside].Start < end {
			inside++
		}
		if inside == 0 {
			continue
		}
		lines, err := reformat(file, start, end, edits[:inside])
		if err != nil {
			return nil, err
		}
		finished, edits = append(finished, lines...), edits[inside:]
	}
	return finished, nil
}

func wholeLines(text []byte, start, end int) (int, int) {
	start = bytes.LastIndexByte(text[:start], '\n') + 1
	if rest := bytes.IndexByte(text[end:], '\n'); rest >= 0 {
		return start, end + rest + 1
	}
	return start, len(text)
}

// reformat makes edits to the declarations between start and end, formats them,
// and returns the lines that differ. Other lines keep their line endings.
func reformat(file *source.File, start, end int, edits []Edit) ([]Edit, error) {
	const header = "package p\n\n"
	original := file.Content[start:end]
	formatted, err := format.Source(append([]byte(header), Apply(original, shifted(edits, -start))...))
	if err != nil {
		return nil, fmt.Errorf("the fixed code would not parse: %w", err)
	}
	after := string(formatted[min(len(header), len(formatted)):])
	before := strings.ReplaceAll(string(original), "\r\n", "\n")

	lineStarts := []int{start}
	for line := range bytes.Lines(original) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	offset := func(normalised int) int {
		if normalised == len(before) {
			return end
		}
		return lineStarts[strings.Count(before[:normalised], "\n")]
	}
	var lines []Edit
	for _, d := range udiff.Lines(before, after) {
		lines = append(lines, Edit{Start: offset(d.Start), End: offset(d.End), Text: WithLineEndings(d.New, file.Content)})
	}
	return lines, nil
}

// WithLineEndings gives text the line endings that like begins with.
func WithLineEndings(text string, like []byte) string {
	if first := bytes.IndexByte(like, '\n'); first > 0 && like[first-1] == '\r' {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}
