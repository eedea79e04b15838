package output

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
)

type jsonFix struct {
	// ID is the same for the findings that share the fix.
	ID           int        `json:"id"`
	Title        string     `json:"title"`
	Safe         bool       `json:"safe"`
	NeedsHelpers bool       `json:"needsHelpers"`
	Edits        []jsonEdit `json:"edits"`
}

type jsonEdit struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	Offset    int    `json:"offset"`
	EndOffset int    `json:"endOffset"`
	Text      string `json:"text"`
}

// jsonFixed is a finding that -fix has ended. One that only showed after other fixes has no line in the text before them.
type jsonFixed struct {
	Rule     string `json:"rule"`
	Kind     string `json:"kind"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
	File     string `json:"file"`
	Function string `json:"function"`
	Line     int    `json:"line,omitempty"`
	Column   int    `json:"column,omitempty"`
	Title    string `json:"title"`
	Safe     bool   `json:"safe"`
}

type jsonChange struct {
	File   string `json:"file"`
	Change string `json:"change"`
}

func (r *Run) jsonFixes() map[*edit.Fix]*jsonFix {
	fixes := map[*edit.Fix]*jsonFix{}
	for _, f := range r.Findings {
		if f.Fix != nil && fixes[f.Fix] == nil {
			fixes[f.Fix] = &jsonFix{len(fixes) + 1, f.Fix.Title, f.Fix.Safe, f.Fix.NeedsHelpers(), r.jsonEdits(f.Fix)}
		}
	}
	return fixes
}

func (r *Run) jsonEdits(fix *edit.Fix) []jsonEdit {
	finished, _ := edit.Finish(fix) // one that cannot be finished has none
	edits := []jsonEdit{}
	for _, file := range finished.Files() {
		for _, e := range finished[file] {
			start, end := file.Pos(file.Tokens.Pos(e.Start)), file.Pos(file.Tokens.Pos(e.End))
			edits = append(edits, jsonEdit{r.Relative(file.Name), start.Line, start.Column, end.Line, end.Column, e.Start, e.End, e.Text})
		}
	}
	return edits
}

func (r *Run) jsonFixed() []jsonFixed {
	all := []jsonFixed{}
	for i, f := range slices.Concat(r.Repair.Fixed, r.Repair.Uncovered) {
		fixed := jsonFixed{
			Rule: f.Rule, Kind: f.Kind, Severity: f.Severity.String(), Message: f.Message,
			File: r.Relative(f.Pos.File), Function: f.Func, Title: f.Fix.Title, Safe: f.Fix.Safe,
		}
		if i < len(r.Repair.Fixed) {
			fixed.Line, fixed.Column = f.Pos.Line, f.Pos.Column
		}
		all = append(all, fixed)
	}
	return all
}

func (r *Run) jsonChanges() []jsonChange {
	changes := []jsonChange{}
	for _, file := range r.Repair.Files() {
		change := "modified"
		switch {
		case file.Before == nil:
			change = "created"
		case file.After == nil:
			change = "removed"
		}
		changes = append(changes, jsonChange{r.Relative(file.Name), change})
	}
	return changes
}
