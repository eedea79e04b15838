package emptypatch

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{} }}

type observer struct {
	patches []*sentPatch
	// lastHook is when a function value that cannot be seen was last called. It may have captured any object.
	lastHook value.Time
}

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
	// Maker is the operation that takes the base.
	Maker knowledge.Op
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Writing:
		if e.Library.Op != knowledge.Patch && e.Library.Op != knowledge.SaveChanges {
			return
		}
		for patch := range value.MarksOf[*flow.PatchBase](e.Patch()) {
			sent := o.describe(e.Point, patch, e.Object())
			sent.Maker = knowledge.MergeFrom
			if e.Library.Op == knowledge.SaveChanges {
				sent.Maker = knowledge.NewPatcher
			}
		}
	case *flow.Calling:
		if e.Unseen && e.Func == "" {
			o.lastHook = e.Now()
		} else if e.Library.Op == knowledge.DiffEncoded {
			o.observeDiff(e)
		}
	}
}

// observeDiff looks at a patch that is worked out from the JSON of two objects.
func (o *observer) observeDiff(e *flow.Calling) {
	from, hasFrom := value.FirstMark[*flow.Encoded](e.Arg(0))
	to, hasTo := value.FirstMark[*flow.Encoded](e.Arg(1))
	if !hasFrom || !hasTo {
		return
	}
	sent := o.describe(e.Point, &flow.PatchBase{Site: e.Site(), Base: from.Object, Time: from.Time}, to.Object)
	// The text of the base is a copy, whatever it was made from.
	sent.Maker, sent.SameObject = knowledge.DiffEncoded, sent.SameObject && sent.FirstChange != nil && !changedSince(e.Point, to.Content, from.Time)
}

func (o *observer) describe(at flow.Point, patch *flow.PatchBase, object *value.Value) *sentPatch {
	sent := &sentPatch{Site: patch.Site, Sent: at.Site()}
	o.patches = append(o.patches, sent)
	if len(object.Places) != 1 || len(patch.Base.Places) != 1 {
		// One path will show whether the two are the same of these.
		sent.SameObject = len(object.Places) > 1 && !at.IsOnOnePath() && slices.Equal(object.Places, patch.Base.Places)
		return sent
	}
	target, base, content := object.Places[0], patch.Base.Places[0], at.Contents(object)
	origin, isLive := content.Live()
	if isLive {
		sent.Refreshes = append(at.WritesOf(origin.Read), origin.Read.Site)
	}
	changes := slices.Collect(value.MarksOf[*flow.Change](content))
	if len(changes) > 0 {
		sent.FirstChange, sent.ChangedBefore = changes[0].Site, changes[0].Time < patch.Time
	}
	// One place stands for all items of a list or a map. Only one path can tell whether two of those are the same.
	isItem := base.IsElements() || target.Step == kube.Inside
	sent.SameObject = target == base && (!isItem || !at.IsOnOnePath() || value.IsSamePointer(object, patch.Base))
	isChanged := slices.ContainsFunc(changes, func(c *flow.Change) bool { return c.Certainty == flow.Certain && !at.IsSaved(c) })
	copied := base.Copy()
	if copied == nil || copied.Of != target || base.StoredAt() > copied.Time || o.lastHook > copied.Time {
		return sent
	}
	// Only a live object has marks for its changes.
	isChanged = isChanged || !isLive && content.Is(value.Open) && content.HasFields() && target.StoredAt() > 0 && target.StoredAt() < copied.Time
	if isChanged && !changedSince(at, content, copied.Time) {
		sent.LateCopy = copied.Site
	}
	return sent
}

func changedSince(at flow.Point, object *value.Value, time value.Time) bool {
	return at.Walk(object, flow.Far, func(v *value.Value, _ []string) bool {
		return v.ChangedAt > time || slices.ContainsFunc(v.Places, func(p *value.Place) bool { return p.StoredAt() > time })
	})
}
