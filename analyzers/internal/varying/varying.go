// Package varying marks what differs from pass to pass: the clock, random values, and all that is computed from them.
package varying

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Source is a call that gives such a value. It is a mark on that value.
type Source struct {
	value.SpreadMarker
	knowledge.Variation

	// Site is the latest way to it.
	Site *model.Site
}

// Tracker finds the sources below one root.
type Tracker struct {
	sources map[model.Pos]*Source
}

// HasSources reports whether there are any so far.
func (t *Tracker) HasSources() bool { return len(t.sources) > 0 }

// Observe marks the results of a call. counts is asked about each new source, and may decline it.
func (t *Tracker) Observe(e *flow.Called, counts func(knowledge.Variation) bool) {
	pkg, name := program.PackageOf(e.Func), kube.ShortName(e.Func)
	if variation := knowledge.VariationOf(pkg, name, strings.HasPrefix(e.Func, "(")); variation != knowledge.NoVariation {
		if counts(variation) {
			give(e, t.sourceAt(e.Site(), variation))
		}
		return
	}
	if !t.HasSources() || len(e.Results) == 0 {
		return
	}
	// The machine passes marks on to any result. That of an unknown function, or the year, may well be the same each time.
	isCoarse := name == "Format" && pkg == "time" && !knowledge.ShowsSeconds(e.Arg(1).ConstantText())
	op := e.Library.Op
	if op != knowledge.Unknown && op.Class() != knowledge.Values && op.Class() != knowledge.Errors || op == knowledge.Same {
		return
	}
	for i, result := range e.Results {
		e.Results[i] = value.Unmarked(result, func(*Source) bool { return true })
	}
	if isCoarse || !knowledge.KeepsVariation(pkg, name) {
		return
	}
	for _, arg := range e.Args {
		Find(e.Point, arg, func(source *Source, _ string) { give(e, source) })
	}
}

func (t *Tracker) sourceAt(site *model.Site, variation knowledge.Variation) *Source {
	if t.sources == nil {
		t.sources = map[model.Pos]*Source{}
	}
	if t.sources[site.Pos] == nil {
		t.sources[site.Pos] = &Source{Variation: variation}
	}
	t.sources[site.Pos].Site = site
	return t.sources[site.Pos]
}

// give marks a call's first result, or the buffer that it fills.
func give(e *flow.Called, source *Source) {
	switch name := kube.ShortName(e.Func); {
	case (name == "Read" || strings.HasPrefix(name, "Write")) && len(e.Arg(0).Places) == 1:
		e.Spread(e.Arg(0), source)
		e.Mark(e.Arg(0).Places[0], source)
	case len(e.Results) > 0:
		e.Results[0] = e.Spread(e.Results[0], source)
	}
}

// maxVisited bounds one search. What lies beyond it is not found.
const maxVisited = 2000

// Find reports each part of v, or of what that leads to, which is from a source and from nothing that is live.
// It takes no steps from the root's budget.
func Find(at flow.Point, v *value.Value, found func(source *Source, path string)) {
	visited := 0
	var visit func(v *value.Value, path string)
	visit = func(v *value.Value, path string) {
		visited++
		if v == nil || visited > maxVisited {
			return
		}
		if len(v.Origins)+len(v.Derived) == 0 && !v.Is(value.OfKey|value.HandedOut|value.Blurred) {
			for source := range value.MarksOf[*Source](v) {
				found(source, path)
			}
		}
		for step, field := range v.SetFields() {
			visit(field, kube.Join(path, step))
		}
		// What a live pointer leads to is a part of its object, and is found there.
		for _, p := range v.Places {
			if p.Step != kube.Inside {
				visit(at.Content(p), kube.Join(path, kube.Inside))
			}
		}
	}
	visit(v, "")
}
