package staleupdate

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{earlier: map[*model.Write][]*earlierWrite{}} }}

// observer finds the writes whose version another has used up.
type observer struct {
	// earlier holds those that may have, latest first.
	earlier map[*model.Write][]*earlierWrite
	// generated is a Create, under root, of an object whose name the server makes up.
	generated *model.Site
	root      *model.Root
	moves     []model.Move
}

// secondWrite is a write of a version that is used up.
type secondWrite struct {
	*model.Write
	Earlier *earlierWrite
}

// earlierWrite is the first of two writes of one version.
type earlierWrite struct {
	Site *model.Site
	Call knowledge.Call
	// Locked is set if it sends its version, so that its success shows that nobody wrote before it.
	Locked bool
	// Separable is set if giving the second object what the first write saved
	// overwrites none of the second object's own changes.
	Separable bool
	// SameVariable is set if both writes are given the same object.
	SameVariable bool
	// FromSecond is set if the first object is a copy of the second, or of what that is copied from later.
	FromSecond bool
	// Copied is set if the second object is not an informer's own memory, nor copied
	// from it after the first write.
	Copied bool
	// MayBeRefreshed is set if the object gets a new version in between, on some path.
	MayBeRefreshed bool
	// MayBeDry is set if its options are not known.
	MayBeDry bool
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Storing:
		o.observeMove(e)
	case *flow.Writing:
		o.observeWrite(e)
	}
}

func (o *observer) observeWrite(e *flow.Writing) {
	if e.Library.Op == knowledge.Create && !e.Content.Is(value.Open) && e.Content.At(kube.GenerateName).Truth != value.Zero {
		o.generated, o.root = e.Site(), e.Root()
	}
	if e.Judged == nil {
		return
	}
	if retry := e.Judged.Retry; retry != nil && retry.Flattened == nil && !retry.SameVersion || e.Judged.Fate.ReadAgain {
		return // the next attempt reads again
	}
	if e.Judged.Fate.BestEffort {
		return
	}
	for _, past := range e.EarlierWrites() {
		isSame := slices.Equal(past.Object, e.Object().Places)
		// A reply has refreshed its own variable, or has been assigned to it. The old version there is from a path without that write.
		if e.MayBeRefreshedSince(past) && (isSame || past.Library.Typed) {
			continue
		}
		// One version stands for all the items of a list.
		if !e.Versions[0].Read.Call.ReadsMany() || e.IsOfSameItem(past) {
			o.earlier[e.Judged] = append(o.earlier[e.Judged], describe(past, e, isSame))
		}
	}
}

func describe(past *flow.PastWrite, e *flow.Writing, isSame bool) *earlierWrite {
	isStatus := past.Library.Status
	separable := isStatus || !slices.ContainsFunc(past.Changes, func(c *flow.Change) bool { return kube.Overlap(c.Path, kube.Status) })
	for pending := range value.MarksOf[*flow.Change](e.Content) {
		if pending.Time < past.Time && kube.Under(pending.Path, kube.Status) == isStatus {
			separable = false
		}
	}
	object := e.Object().Places[0]
	var first *value.Copy
	if len(past.Object) > 0 {
		first = past.Object[0].Copy()
	}
	second := object.Copy()
	return &earlierWrite{
		Site: past.Site, Call: past.Library, Locked: past.Locked, Separable: separable || isSame, SameVariable: isSame,
		MayBeRefreshed: e.MayBeRefreshedSince(past), MayBeDry: past.MayBeDry,
		FromSecond: first != nil && (first.Of == object || second != nil && second.Of == first.Of && second.Time > past.Time),
		Copied:     object.Informer() == nil && (second == nil || second.Time < past.Time || second.Of.Informer() == nil),
	}
}
