package emptypatch

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{} }}

type observer struct{ patches []*sentPatch }

// sentPatch is a use of a MergeFrom patch.
type sentPatch struct {
	Site *model.Site // the MergeFrom call
	Sent *model.Site
	// SameObject is set if the base is the patched object itself.
	SameObject bool
	// LateCopy is where the base was copied, if no change followed.
	LateCopy *model.Site
	// FirstChange is the earliest unsaved change to the object, if any.
	FirstChange *model.Site
	// ChangedBefore is set if that change precedes the MergeFrom call.
	ChangedBefore bool
	// Refreshes holds the read of the object, and its writes so far.
	Refreshes []*model.Site
}

func (o *observer) Observe(event flow.Event) {
	if e, ok := event.(*flow.Writing); ok && e.Library.Op == knowledge.Patch {
		for patch := range flow.MarksOf[*flow.PatchBase](e.Patch()) {
			o.patches = append(o.patches, describe(e, patch))
		}
	}
}

func describe(e *flow.Writing, patch *flow.PatchBase) *sentPatch {
	sent := &sentPatch{Site: patch.Site, Sent: e.Site()}
	if len(e.Object().Places()) != 1 || len(patch.Base.Places()) != 1 {
		return sent
	}
	target, base := e.Object().Places()[0], patch.Base.Places()[0]
	if origin, ok := e.Content.Live(); ok {
		sent.Refreshes = append(e.WritesOf(origin.Read), origin.Read.Site)
	}
	changes := slices.Collect(flow.MarksOf[*flow.Change](e.Content))
	if len(changes) > 0 {
		sent.FirstChange, sent.ChangedBefore = changes[0].Site, changes[0].Time < patch.Time
	}
	// One place stands for all items of a list, which may be different objects.
	sent.SameObject = target == base && !base.IsElements() && (target.Step() != kube.Inside || e.Object() == patch.Base)
	copied := base.Copy()
	isChanged := slices.ContainsFunc(changes, func(c *flow.Change) bool { return c.Certainty == flow.Certain })
	if copied != nil && copied.Of == target && base.StoredAt() <= copied.Time && isChanged && !changedSince(e, copied.Time) {
		sent.LateCopy = copied.Site
	}
	return sent
}

func changedSince(e *flow.Writing, time flow.Time) bool {
	return e.Walk(e.Content, flow.Far, func(v *flow.Value, _ []string) bool {
		return v.ChangedAt() > time || slices.ContainsFunc(v.Places(), func(p *flow.Place) bool { return p.StoredAt() > time })
	})
}
