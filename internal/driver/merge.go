package driver

import (
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// Merge returns what several runs have found together. What two of them share is there once.
func Merge(outcomes ...*Outcome) *Outcome {
	type place struct {
		pos  model.Pos
		name string
	}
	all, reported := &Outcome{Analysed: map[string]bool{}}, map[place]*Outcome{}
	for _, o := range outcomes {
		for _, f := range o.Findings {
			if at := (place{f.Pos, f.Name()}); reported[at] == nil || reported[at] == o {
				reported[at], all.Findings = o, append(all.Findings, f)
			}
		}
		all.Silenced = append(all.Silenced, o.Silenced...)
		for _, failure := range o.Failures {
			if !slices.ContainsFunc(all.Failures, func(other load.Failure) bool {
				return other.Package == failure.Package && slices.Equal(other.Causes, failure.Causes)
			}) {
				all.Failures = append(all.Failures, failure)
			}
		}
		maps.Copy(all.Analysed, o.Analysed)
		all.Packages, all.Modules = all.Packages+o.Packages, append(all.Modules, o.Modules...)
		all.Coverage.Add(o.Coverage)
	}
	report.Sort(all.Findings)
	report.Sort(all.Silenced)
	all.Silenced = slices.CompactFunc(all.Silenced, func(a, b *report.Finding) bool { return a.Pos == b.Pos && a.Message == b.Message })
	return all
}
