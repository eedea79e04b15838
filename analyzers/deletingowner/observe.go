package deletingowner

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{owned: &ownedByPrimary{}} }}

type observer struct {
	root *model.Root
	// reconcilers has several where one worker runs different handlers.
	reconcilers []*reconciler
	owned       *ownedByPrimary
	// isUpsertOwned is set if the object of the Upsert under way had its owner before the call.
	isUpsertOwned bool
}

// ownedByPrimary is on an owner reference that a library has made, or on a list of them.
type ownedByPrimary struct{ value.TimelessMarker }

// reconciler is what the code does after one read of the primary.
type reconciler struct {
	primary   *model.Read
	creations []*creation
	// handlesDeletion is set if it looks at the deletion timestamp, or may change any finalizers.
	handlesDeletion bool
}

// creation makes a child of the primary, which is not known to be staying.
type creation struct {
	site  *model.Site
	child string
	// doubt is a reason why a guard may hold all the same, or "".
	doubt string
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		o.observeCall(e)
	case *flow.Called:
		o.observeReference(e)
	case *flow.Writing:
		if e.MayCreate() {
			o.observeCreation(&e.Call, e.Library.Op == knowledge.Upsert && o.isUpsertOwned)
		}
	case *flow.Changed:
		if kube.Under(e.Path, kube.Finalizers) {
			o.reconcilerAt(e.Point).handlesDeletion = true
		}
	case *flow.Storing:
		if showsDeletion(e.Value) {
			o.reconcilerAt(e.Point).handlesDeletion = true
		}
	case *flow.Branching:
		if showsDeletion(e.Condition) {
			o.reconcilerAt(e.Point).handlesDeletion = true
		}
	}
}

func showsDeletion(v *value.Value) bool {
	isTimestamp := func(origin value.Origin) bool { return origin.Read.IsPrimary && kube.Under(origin.Path, kube.Deletion) }
	return slices.ContainsFunc(v.Origins, isTimestamp) || slices.ContainsFunc(v.Derived, isTimestamp)
}

// reconcilerAt returns one that is kept nowhere if no primary has been read.
func (o *observer) reconcilerAt(at flow.Point) *reconciler {
	primary := at.Primary()
	if primary == nil {
		return &reconciler{}
	}
	i := slices.IndexFunc(o.reconcilers, func(r *reconciler) bool { return r.primary.Site.Pos == primary.Site.Pos })
	if i < 0 {
		i, o.reconcilers, o.root = len(o.reconcilers), append(o.reconcilers, &reconciler{primary: primary}), at.Root()
	}
	return o.reconcilers[i]
}

func (o *observer) observeCall(e *flow.Calling) {
	switch op := e.Library.Op; {
	case e.Primary() == nil:
	case op == knowledge.Upsert:
		o.isUpsertOwned = slices.ContainsFunc(e.Object().Places, func(p *value.Place) bool { return isOwned(e.Point, p) })
	case op == knowledge.Apply && e.MayCreate():
		o.observeCreation(&e.Call, false)
	case op == knowledge.RemoveFinalizer, e.MayPatchFinalizers(), op != knowledge.Log && slices.ContainsFunc(e.Args, showsDeletion):
		o.reconcilerAt(e.Point).handlesDeletion = true
	}
}

func (o *observer) observeReference(e *flow.Called) {
	if e.Library.Verb != knowledge.Controls && e.Library.Verb != knowledge.Refers || !e.IsPrimary(e.Arg(0)) {
		return
	}
	if e.Library.Op != knowledge.Change {
		e.Results[0] = e.Results[0].MarkedAt(kube.Inside, o.owned)
		return
	}
	for _, p := range e.Object().Places {
		if p.Step == kube.Meta {
			p = p.Parent
		}
		e.Mark(p.At(kube.Owners), o.owned)
	}
}

func (o *observer) observeCreation(c *flow.Call, wasOwned bool) {
	primary := c.Primary()
	if primary == nil {
		return
	}
	isStaying, doubt := c.Holds(flow.NotDeleting(primary))
	isCleanUp, _ := c.Holds(flow.Deleting(primary))
	// The path that confirms a finding is one of a deletion, so there that says nothing of a clean-up.
	if isStaying == model.Yes || isCleanUp == model.Yes && !c.IsOnOnePath() {
		return
	}
	r := o.reconcilerAt(c.Point)
	for _, p := range c.Object().Places {
		if wasOwned || isOwned(c.Point, p) {
			r.creations = append(r.creations, &creation{site: c.Site(), child: kube.ObjectTypeOf(c.TypeAt(p)), doubt: doubt})
		}
	}
}

// isOwned reports whether an object, or an apply configuration, may have the primary among its owners.
func isOwned(at flow.Point, object *value.Place) bool {
	content := at.Content(object)
	if content == nil {
		return false
	}
	owners := content.At(kube.Owners)
	if meta := at.Contents(content.Child(kube.AppliedMeta)); meta != nil {
		owners = meta.Child(kube.ShortName(kube.Owners))
	}
	return at.Walk(owners, flow.Far, func(v *value.Value, _ []string) bool {
		return value.HasMark[*ownedByPrimary](v) || slices.ContainsFunc(v.Origins, func(origin value.Origin) bool {
			return origin.Read.IsPrimary && origin.Path == kube.UID
		})
	})
}
