// Package keys observes what reconcilers do with the labels and annotations of live
// objects. Three rules share it, because one fix serves all three.
package keys

import (
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// Survey is for a rule that calls Observed.
var Survey = &engine.Survey{New: func() flow.Observer {
	return &observer{Observations: Observations{LiveArguments: LiveArguments{}}, calls: map[model.Pos]*PartCall{}, replacing: map[*value.Place]*model.Read{}}
}}

// Observations holds what was seen. A site that runs in several contexts is there once for each.
type Observations struct {
	Comparisons   []*Comparison
	Replacements  []*Replacement
	Uses          []*Use
	Saves         []*Save
	Mentions      []*Mention
	Creations     []*Creation
	LiveArguments LiveArguments
	// These are about a live pod template, and are harmless for the reason given.
	SparedComparisons, SparedAssignments []model.Doubt
}

// Observed returns the observations of all roots.
func Observed(result *engine.Result) *Observations {
	all := &Observations{LiveArguments: LiveArguments{}}
	for _, o := range engine.Observers[*observer](result) {
		for pos, positions := range o.LiveArguments {
			all.LiveArguments.add(pos, positions...)
		}
		all.Comparisons, all.Replacements = append(all.Comparisons, o.Comparisons...), append(all.Replacements, o.Replacements...)
		all.Uses, all.Saves = append(all.Uses, o.Uses...), append(all.Saves, o.Saves...)
		all.Mentions, all.Creations = append(all.Mentions, o.Mentions...), append(all.Creations, o.Creations...)
		all.SparedComparisons = append(all.SparedComparisons, o.SparedComparisons...)
		all.SparedAssignments = append(all.SparedAssignments, o.SparedAssignments...)
	}
	return all
}

// NoteReflections makes an unknown of each workload that goes through reflection, where its template may be compared or replaced.
func NoteReflections(pass *rule.Pass) {
	for _, reflected := range pass.Result.Reflections {
		if reflected.Read.Type == "" || reflected.Read.IsWorkload {
			pass.Unknown(reflected.Site, "reflection may compare or replace the pod template of "+rule.Object(reflected.Read))
		}
	}
}

type observer struct {
	Observations
	assigned []assignedMap
	// replacing holds the fresh objects that have been written over live ones.
	replacing map[*value.Place]*model.Read
	// calls holds, by position, those that are given a live object's labels or annotations.
	calls map[model.Pos]*PartCall
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		o.observeCall(e)
	case *flow.Called:
		if e.Library.Op == knowledge.CloneMap {
			markClone(e)
		}
	case *flow.Writing:
		o.observeWrite(e)
	case *flow.Storing:
		if e.Owner != nil {
			o.observeAssignment(e)
		}
	case *flow.StoringElement:
		o.observeElement(e)
	case *flow.KeysMerged:
		e.Mark(e.Owner, &merged{part: e.Part})
		noteEdit(e.Point, e.Owner, e.Part, Merged)
	case *flow.Entering:
		o.observeEntry(e)
	case *flow.Changed:
		o.observeChange(e)
	case *flow.LookingUp:
		o.observeMention(e.Point, e.Map, e.Key, Lookup)
	case *flow.Counting:
		o.observeMapUse(e.Point, e.Value, Counted)
	case *flow.Ranging:
		e.Key = e.Key.Marked(loopKeyMark)
		for _, use := range o.observeMapUse(e.Point, e.Map, Inspected) {
			e.Key = e.Key.Marked(&rangedKey{use: use})
		}
	}
}

func (o *observer) observeCall(e *flow.Calling) {
	switch e.Library.Op {
	case knowledge.Unknown, knowledge.ToUnstructured, knowledge.Apply:
		o.observeArguments(e, HandedOver)
		for _, arg := range e.Args {
			for content := range e.EachContent(arg) {
				observeSave(e.Point, content)
			}
			if e.Workloads().Has(arg.TypeName()) {
				o.observeAction(e.Point, arg.TypeName())
			}
		}
	case knowledge.Pure, knowledge.Diff, knowledge.Encode, knowledge.WriteText:
		o.observeArguments(e, Inspected)
	case knowledge.Equal:
		o.observeComparison(e)
	case knowledge.MapKeys:
		o.observeMapUse(e.Point, e.Object(), Inspected)
	case knowledge.List, knowledge.MergeInto:
		o.observeSent(&e.Call)
	case knowledge.Delete, knowledge.PatchByName:
		o.observeAction(e.Point, e.Object().TypeName())
	}
}

func (o *observer) observeWrite(e *flow.Writing) {
	if e.Library.Status {
		return
	}
	o.observeSent(&e.Call)
	// A copy of a live object has the record of that.
	origin, isLive := e.Content.Live()
	isCopy := isLive && !holds(e.Point, flow.Missing(origin.Read))
	if e.Library.Op == knowledge.Create && !isCopy || e.Library.Op == knowledge.Upsert {
		for _, typeName := range e.Object().PossibleTypes() {
			o.Creations = append(o.Creations, &Creation{Site: e.Site(), Root: e.Root(), Type: typeName, Call: e.Library})
		}
	}
	if e.Library.Op == knowledge.Create {
		return
	}
	// A patch with no base removes no key.
	if e.Library.Op != knowledge.Patch || value.HasMark[*flow.PatchBase](e.Patch()) {
		observeSave(e.Point, e.Content)
		o.observeEdits(e)
	}
	o.observeAction(e.Point, e.Object().TypeName())
	if e.Library.Op == knowledge.Update || e.Library.Op == knowledge.Patch {
		o.observeVersionCopy(e)
	}
}
