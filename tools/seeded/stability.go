package main

import (
	"fmt"
	"slices"
)

// A trial is what one refactor did to the findings.
type trial struct {
	Name               string    // of the refactor
	Sites, Findings    int       // the places edited, and the findings before
	Appeared, Vanished []finding // the difference
}

// measureStability first plants bugs, so that there are findings to lose, and then tries each refactor. It leaves the bugs in.
func measureStability(l *linter, src *source, seeds []seed, chosen []refactor) (trials []trial, err error) {
	seeds = slices.DeleteFunc(slices.Clone(seeds), func(s seed) bool { return !s.additive })
	bugs := editsOf(slices.Concat(batches(src, seeds, 1)...))
	base, broken, err := l.lintValid(src, bugs)
	if err != nil {
		return nil, err
	}
	if _, err := src.apply(outside(broken, bugs)); err != nil {
		return nil, err
	}
	if src, err = load(src.dir); err != nil {
		return nil, err
	}
	for _, r := range chosen {
		edits, sites := refactorAll(src, base, r)
		refactored, _, err := l.lintValid(src, edits)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.name, err)
		}
		trials = append(trials, trial{
			Name: r.name, Sites: sites, Findings: len(base.Findings),
			Appeared: subtract(src, refactored, base), Vanished: subtract(src, base, refactored),
		})
	}
	return trials, nil
}

// refactorAll returns a refactor's edits to each function that has a request or a finding.
func refactorAll(src *source, base *report, r refactor) (edits []edit, sites int) {
	for _, f := range src.functions {
		hasRequest := len(f.requests(verbs...)) > 0 || len(f.typedUpdates()) > 0
		hasFinding := slices.ContainsFunc(base.Findings, func(o finding) bool { return f.has(o.File, o.Line) })
		if !hasRequest && !hasFinding {
			continue
		}
		start := len(edits)
		r.find(f, func(site ...edit) {
			if !overlap(site, edits[start:]) {
				sites++
				edits = append(edits, site...)
			}
		})
	}
	return edits, sites
}

// subtract returns the findings of a that b lacks. A finding may move within its function, as when branches are swapped.
func subtract(src *source, a, b *report) (extra []finding) {
	moved := slices.DeleteFunc(slices.Clone(b.Findings), a.has)
	for _, f := range a.Findings {
		if b.has(f) {
			continue
		}
		around := src.functionAt(f.File, f.Line)
		i := slices.IndexFunc(moved, func(o finding) bool { return o.Rule == f.Rule && o.Kind == f.Kind && around.has(o.File, o.Line) })
		if i < 0 {
			extra = append(extra, f)
		} else {
			moved = slices.Delete(moved, i, i+1)
		}
	}
	return extra
}
