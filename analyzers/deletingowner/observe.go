package deletingowner

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/contract/ownership"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{} }}

type observer struct {
	root *model.Root
	// reconcilers has several where one worker runs different handlers.
	reconcilers []*reconciler
	// upserted holds the children that the object of the Upsert under way was before the call.
	upserted []*ownership.Child
}

// reconciler is what the code does after one read of the primary.
type reconciler struct {
	primary   *model.Read
	creations []*creation
	// handlesDeletion is set if it looks at the deletion timestamp, or may change any finalizers.
	handlesDeletion bool
}

// creation makes a child of the primary, which is not known to be staying.
type creation struct {
	site *model.Site
	*ownership.Child
	// doubt is a reason why a guard may hold all the same, or "".
	doubt string
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		o.observeCall(e)
	case *flow.Called:
		ownership.Observe(e)
	case *flow.Writing:
		if e.Library.Op == knowledge.Upsert {
			o.observeCreation(&e.Call, o.upserted)
		} else if e.MayCreate() {
			o.observeCreation(&e.Call, nil)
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
		o.upserted = ownership.ChildrenIn(e.Point, e.Object())
	case op == knowledge.Apply && e.MayCreate():
		o.observeCreation(&e.Call, nil)
	case op == knowledge.RemoveFinalizer, e.MayPatchFinalizers(), op != knowledge.Log && slices.ContainsFunc(e.Args, showsDeletion):
		o.reconcilerAt(e.Point).handlesDeletion = true
	}
}

// observeCreation looks at a call that may create its object, or one of the children that this was before a read.
func (o *observer) observeCreation(c *flow.Call, before []*ownership.Child) {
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
	for _, made := range append(ownership.ChildrenIn(c.Point, c.Object()), before...) {
		if c.Library.Typed {
			made = &ownership.Child{Reference: made.Reference, Type: c.Resource}
		}
		r.creations = append(r.creations, &creation{site: c.Site(), Child: made, doubt: cmp.Or(doubt, doubtAboutRepeating(c, made))})
	}
}

// doubtAboutRepeating returns why a child that is gone may not be created again, or "".
func doubtAboutRepeating(c *flow.Call, made *ownership.Child) string {
	if c.Library.Op != knowledge.Create || !c.DependsOnStatus(c.Primary()) {
		return ""
	}
	if read := c.LastRead(made.Type); read != nil {
		if isMissing, _ := c.Holds(flow.Missing(read)); isMissing == model.Yes {
			return ""
		}
	}
	return "it is created in some state of its owner, and not for being missing, so that may happen only once"
}
