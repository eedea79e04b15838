// Package apply works out the fixed text of files, and writes or shows it.
package apply

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/edit"
	"github.com/reconcilelint/reconcilelint/internal/helpers"
	"github.com/reconcilelint/reconcilelint/internal/lint"
	"github.com/reconcilelint/reconcilelint/internal/load"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/suite"
)

// maxRounds bounds how often fixing is repeated for the fixes that had to wait
// for an overlapping one, and for the findings that a fix uncovers.
const maxRounds = 5

// Plan is a set of changes that has been type-checked but not written.
type Plan struct {
	// Files is in the order of writing: new files first, so that the tree builds at every step.
	Files []File
	Fixed []*suite.Finding
	// Left is the report on the fixed code.
	Left *lint.Report
	// Refused says why the fixes for some files were not made.
	Refused map[string]error
}

// File is the new text of a file. Before is nil if it does not exist yet.
type File struct {
	Name          string
	Before, After []byte
}

// Linter lints the project with some files replaced.
type Linter func(overlay map[string][]byte) (*lint.Report, error)

type planner struct {
	*Plan
	lint      Linter
	helpers   string
	originals map[string][]byte
	overlay   map[string][]byte
	refuses   func(name string) error
}

// Prepare fixes the report's findings in memory. helperFolder is where the helper
// package goes, and refuses says why a file must be left alone, if it must.
func Prepare(report *lint.Report, helperFolder string, relint Linter, refuses func(name string) error) (*Plan, error) {
	p := &planner{
		Plan: &Plan{Left: report, Refused: map[string]error{}}, lint: relint, helpers: helperFolder, refuses: refuses,
		originals: map[string][]byte{}, overlay: map[string][]byte{},
	}
	for range maxRounds {
		if more, err := p.round(); err != nil {
			return nil, err
		} else if !more {
			break
		}
	}
	for name, after := range p.overlay {
		p.Files = append(p.Files, File{Name: name, Before: p.originals[name], After: after})
	}
	slices.SortFunc(p.Files, func(a, b File) int {
		return cmp.Or(min(len(a.Before), 1)-min(len(b.Before), 1), cmp.Compare(a.Name, b.Name))
	})
	return p.Plan, nil
}

// round makes all fixes that are compatible, and reports whether there were any.
func (p *planner) round() (bool, error) {
	overlay := maps.Clone(p.overlay)
	made := map[*edit.Change]bool{}
	var edited []string
	for name, changes := range suite.ChangesByFile(p.Left.Findings) {
		if err := cmp.Or(p.Refused[name], p.refuses(name)); err != nil {
			p.Refused[name] = err
			continue
		}
		changes = edit.Compatible(changes)
		edits, err := edit.Render(changes)
		if err != nil {
			p.Refused[name] = err
			continue
		}
		if p.originals[name] == nil {
			p.originals[name] = changes[0].File.Content
		}
		overlay[name], edited = edit.Apply(changes[0].File.Content, edits), append(edited, name)
		for _, change := range changes {
			made[change] = true
		}
	}
	if len(edited) == 0 {
		return false, nil
	}
	if err := p.addHelpers(overlay, made); err != nil {
		return false, err
	}
	next, err := p.lint(overlay)
	if err != nil {
		return false, err
	}
	if len(next.Failures) > 0 {
		p.blame(edited, next.Failures)
		return true, nil
	}
	for _, finding := range p.Left.Findings {
		if made[finding.Fix] {
			p.Fixed = append(p.Fixed, finding)
		}
	}
	p.overlay, p.Left = overlay, next
	return true, nil
}

func (p *planner) addHelpers(overlay map[string][]byte, changes map[*edit.Change]bool) error {
	done := map[string]bool{"": true}
	for change := range changes {
		if root := change.NeedsHelpers; !done[root] {
			done[root] = true
			files, err := helpers.Missing(project.Find(root), p.helpers)
			if err != nil {
				return err
			}
			maps.Copy(overlay, files)
		}
	}
	return nil
}

// blame refuses the files that the failures name, or all if they name none.
func (p *planner) blame(edited []string, failures []load.Failure) {
	refuse := func(name, cause string) { p.Refused[name] = fmt.Errorf("the fixed code would not build: %s", cause) }
	before := len(p.Refused)
	for _, failure := range failures {
		for _, cause := range failure.Causes {
			for _, name := range edited {
				if strings.Contains(cause, name+":") {
					refuse(name, cause)
				}
			}
		}
	}
	if len(p.Refused) == before {
		for _, name := range edited {
			refuse(name, failures[0].Causes[0])
		}
	}
}
