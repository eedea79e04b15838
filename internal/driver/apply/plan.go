// Package apply works out the fixed text of files, and writes or shows it.
package apply

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// maxRounds bounds how often fixing is repeated for the fixes that had to wait
// for an overlapping one, and for the findings that a fix uncovers.
const maxRounds = 10

// Plan is a set of changes that has been type-checked but not written.
type Plan struct {
	Tree
	// Fixed holds findings of the report that was given. Uncovered holds those that only showed once others were fixed, and were fixed too.
	Fixed, Uncovered []*report.Finding
	// Left is the report on the fixed code.
	Left *driver.Outcome
	// Refused says why some files were left alone.
	Refused map[string]error
}

// Options says how to fix.
type Options struct {
	// Lint lints the project with some files replaced.
	Lint func(overlay map[string][]byte) (*driver.Outcome, error)
	// Refuses says why a file must be left alone, if it must.
	Refuses func(name string) error
}

type planner struct {
	*Plan
	Options
	// withdrawn says why a finding's fix turned out to be no good.
	withdrawn map[identity]error
	// made holds the findings whose fixes were made, each as its round saw it.
	made []*report.Finding
}

// identity is what stays the same about a finding while other code is fixed.
type identity struct{ file, name, function, code string }

func identityOf(f *report.Finding) identity {
	return identity{f.Pos.File, f.Name(), f.Func, f.Code()}
}

// Prepare fixes a report's findings in memory. The report is on the given tree.
func Prepare(tree Tree, outcome *driver.Outcome, options Options) (*Plan, error) {
	p := &planner{Plan: &Plan{Tree: tree, Left: outcome, Refused: map[string]error{}}, Options: options, withdrawn: map[identity]error{}}
	p.keepRefusals()
	promised := report.WantedFixes(outcome.Findings)
	for range maxRounds {
		fixes := edit.Compatible(p.candidates())
		if len(fixes) == 0 {
			break
		}
		if err := p.round(fixes); err != nil {
			return nil, err
		}
	}
	p.candidates()
	p.account(outcome.Findings, promised)
	return p.Plan, nil
}

// account tells the result in the terms of the report. A fix may have waited for a
// later round, where its lines had moved, or another fix may have ended its finding.
func (p *planner) account(reported []*report.Finding, promised []*edit.Fix) {
	left, claimed := counts(p.Left), map[identity]int{}
	isWanted := map[*edit.Fix]bool{}
	for _, fix := range promised {
		isWanted[fix] = true
	}
	// What had no fix is left first.
	for _, f := range reported {
		if !isWanted[f.Fix] {
			left[identityOf(f)]--
		}
	}
	for _, f := range reported {
		switch id := identityOf(f); {
		case !isWanted[f.Fix]:
		case left[id] > 0 && !slices.Contains(p.made, f):
			left[id]--
		default:
			p.Fixed = append(p.Fixed, f)
			claimed[id]++
		}
	}
	for _, f := range p.made {
		claimed[identityOf(f)]--
		if claimed[identityOf(f)] < 0 {
			p.Uncovered = append(p.Uncovered, f)
		}
	}
}

// keepRefusals holds -fix to the report: a finding that it shows with no fix gets none in a later round.
func (p *planner) keepRefusals() {
	for _, f := range p.Left.Findings {
		if f.Fix == nil {
			p.withdrawn[identityOf(f)] = f.NoFix
		}
	}
	// Findings in equal code share their identity.
	for _, f := range p.Left.Findings {
		if f.Fix != nil {
			delete(p.withdrawn, identityOf(f))
		}
	}
}

// candidates returns the fixes that may be made, and takes withdrawn ones off their findings.
func (p *planner) candidates() []*edit.Fix {
	for _, f := range p.Left.Findings {
		if cause := p.withdrawn[identityOf(f)]; cause != nil {
			f.Fix, f.NoFix = nil, cause
		}
	}
	// Each module and each configuration has its own view of a file. A round edits one, and the others wait.
	views := map[string]*source.File{}
	return slices.DeleteFunc(report.WantedFixes(p.Left.Findings), func(fix *edit.Fix) bool {
		return slices.ContainsFunc(fix.Changes, func(change *edit.Change) bool {
			views[change.File.Name] = cmp.Or(views[change.File.Name], change.File)
			if views[change.File.Name] != change.File {
				return true
			}
			if err := p.Refuses(change.File.Name); err != nil {
				p.Refused[change.File.Name] = err
			}
			return p.Refused[change.File.Name] != nil
		})
	})
}

// trial is the outcome of making some fixes.
type trial struct {
	fixes   []*edit.Fix
	tree    Tree
	outcome *driver.Outcome
}

// round makes the fixes, less any that do not build or do not end their finding.
func (p *planner) round(fixes []*edit.Fix) error {
	made, err := p.extend(trial{tree: p.Tree, outcome: p.Left}, fixes)
	if err != nil {
		return err
	}
	var fixed []*report.Finding
	left, isFutile := counts(made.outcome), false
	before, isMade := counts(p.Left), map[*edit.Fix]bool{}
	for _, fix := range made.fixes {
		isMade[fix] = true
	}
	for _, f := range p.Left.Findings {
		if id := identityOf(f); isMade[f.Fix] && left[id] >= before[id] {
			p.withdrawn[id], isFutile = errors.New("the fix would not end the finding; fix it by hand, and please report the code"), true
		} else if isMade[f.Fix] {
			fixed = append(fixed, f)
		}
	}
	if !isFutile {
		p.Tree, p.Left, p.made = made.tree, made.outcome, append(p.made, fixed...)
	}
	return nil
}

func counts(outcome *driver.Outcome) map[identity]int {
	count := map[identity]int{}
	for _, f := range outcome.Findings {
		count[identityOf(f)]++
	}
	return count
}

// extend adds as many of the fixes to a trial as build with it. It halves the
// list to find one that does not, so that no other is lost on its account.
func (p *planner) extend(sound trial, fixes []*edit.Fix) (trial, error) {
	next := trial{fixes: slices.Concat(sound.fixes, fixes)}
	var fault error
	next.tree, fault = p.With(next.fixes)
	if fault == nil {
		var err error
		next.outcome, err = p.Lint(next.tree.Overlay())
		if err != nil {
			return sound, err
		}
		if len(next.outcome.Failures) == 0 {
			return next, nil
		}
		fault = fmt.Errorf("the fixed code would not build: %s", next.outcome.Failures[0].Causes[0])
	}
	if len(fixes) == 1 {
		for _, f := range p.Left.Findings {
			if f.Fix == fixes[0] {
				p.withdrawn[identityOf(f)] = fault
			}
		}
		return sound, nil
	}
	sound, err := p.extend(sound, fixes[:len(fixes)/2])
	if err != nil {
		return sound, err
	}
	return p.extend(sound, fixes[len(fixes)/2:])
}

// RefusedFiles returns the names of the files that were left alone, in order.
func (p *Plan) RefusedFiles() []string { return slices.Sorted(maps.Keys(p.Refused)) }
