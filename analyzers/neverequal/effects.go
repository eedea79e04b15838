package neverequal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/varying"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// This file finds what a difference leads to. Only the merging run can tell what depends on it.

func (o *observer) observeEffect(event flow.Event) {
	switch e := event.(type) {
	case *flow.Branching:
		noteSide(e.Point, e.Condition, e.Truth(e.Condition))
	case *flow.Called:
		o.Tracker.Observe(e, func(knowledge.Variation) bool { return true })
	case *flow.Calling:
		o.observeCall(e)
	case *flow.Storing:
		o.observeStore(e)
	case *flow.StoringElement:
		if len(e.Map.Places) == 1 && value.HasMark[*varying.Source](e.Element) && isInTemplate(e.Map.Places[0]) {
			for _, c := range dependingAt(e.Point) {
				c.stamp = e.Site()
			}
		}
	}
}

func isInTemplate(p *value.Place) bool {
	return strings.Contains(kube.Display(p.PathFrom(p.Whole())), "Spec.Template.")
}

// noteSide is told the truth of a branch's condition, and notes what that says of the answers which it is made from.
func noteSide(at flow.Point, v *value.Value, truth value.Truth) {
	if !truth.IsDefinite() {
		return
	}
	isSet := truth == value.NonZero
	switch t := v.Test; {
	case t != nil && t.Of != nil && !t.IsLoose:
		noteSide(at, t.Of, value.TruthIf(isSet != t.IsNegated))
	case t != nil && t.Merge != nil:
		for _, p := range t.Merge.Paths {
			noteSide(at, p.Values[t.Index], truth)
		}
	default:
		for a := range value.MarksOf[*answer](v) {
			// Code that handles an error may look at the answer too, and that decides nothing for a pass that succeeds.
			if slices.ContainsFunc(at.Deciders(), at.HasFailedAt) && a.of.isByUpsert {
				return
			}
			if isSet == a.isSetIfEqual {
				at.Note(a.of.agrees)
			} else {
				at.Note(a.of.differs)
			}
		}
	}
}

// dependingAt returns the comparisons whose difference decides that a point is reached.
func dependingAt(at flow.Point) []*comparison {
	var found []*comparison
	for taken := range flow.NotesOf[*side](at) {
		c := taken.of
		isItsAnswer := func(input *value.Value) bool {
			return slices.ContainsFunc(slices.Collect(value.MarksOf[*answer](input)), func(a *answer) bool { return a.of == c })
		}
		decides := func(d flow.Decider) bool {
			return !d.IsOfError && (slices.ContainsFunc(d.Inputs, isItsAnswer) || at.Separates(d, c.differs))
		}
		if taken == c.differs && slices.ContainsFunc(at.Deciders(), decides) {
			found = append(found, c)
		}
	}
	return found
}

func (o *observer) observeCall(e *flow.Calling) {
	op := e.Library.Op
	isWrite := op == knowledge.Update || op == knowledge.Patch || op == knowledge.PatchByName || op == knowledge.Apply || op == knowledge.Upsert || op == knowledge.Create
	isEvent := op == knowledge.Log && e.Library.Verb != ""
	if !isWrite && !isEvent && op != knowledge.Delete {
		return
	}
	typeName := cmp.Or(e.Resource, e.Object().TypeName())
	for _, c := range dependingAt(e.Point) {
		switch {
		case op == knowledge.Delete && typeName == c.read.Type && !isUnderOtherTest(e.Point, c):
			c.deletion = cmp.Or(c.deletion, e.Site())
		case op == knowledge.Delete:
		case e.Library.Status && !isUnderOtherTest(e.Point, c):
			c.statusWrite, c.action = e.Site(), cmp.Or(c.action, e.Site())
		default:
			c.action = cmp.Or(c.action, e.Site())
		}
	}
	sides := slices.Collect(flow.NotesOf[*side](e.Point))
	for _, taken := range sides {
		// A write of the compared object itself is needless on that side, or is another way to make the same change.
		if c := taken.of; isWrite && taken == c.agrees && !slices.Contains(sides, c.differs) && typeName != c.read.Type {
			c.skipped = cmp.Or(c.skipped, e.Site())
		}
	}
}

// isUnderOtherTest reports whether something else than a comparison's answer lies between that and a point, such as the failure of an update.
func isUnderOtherTest(at flow.Point, c *comparison) bool {
	for _, d := range at.Deciders() {
		if slices.ContainsFunc(d.Inputs, value.HasMark[*answer]) || !d.IsOfError && at.Separates(d, c.differs) {
			return false
		}
		if !d.IsOfError || at.HasFailedAt(d) {
			return true
		}
	}
	return false
}

func (o *observer) observeStore(e *flow.Storing) {
	if e.Owner == nil || e.Value.ConstantText() == "" || !e.IsPrimary(value.PointerTo(e.Owner)) {
		return
	}
	stored := statusConstant{e.Place.PathFrom(e.Owner), e.Value.ConstantText()}
	if !kube.Under(stored.path, kube.Status) || strings.Contains(stored.path, kube.Inside) {
		return
	}
	depending := dependingAt(e.Point)
	for taken := range flow.NotesOf[*side](e.Point) {
		switch c := taken.of; {
		case slices.Contains(depending, c):
			c.passing = append(c.passing, stored)
		case taken == c.agrees:
			c.settled = append(c.settled, stored)
		}
	}
}

// passingStatus returns the write that saves a constant because of the difference, where the status gets another without it. It may return nil.
func (c *comparison) passingStatus() *model.Site {
	for _, passing := range c.passing {
		if slices.ContainsFunc(c.settled, func(settled statusConstant) bool { return settled.path == passing.path && settled.text != passing.text }) {
			return c.statusWrite
		}
	}
	return nil
}
