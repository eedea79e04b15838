package finalizerblocked

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{} }}

type observer struct {
	root       *model.Root
	references []*reference
	// listed holds the types that the root lists, with "" for an unknown one, and held those whose finalizers it changes, but for the primary's.
	listed, held []string
	primaryType  string
	// awaited is what it had listed at its latest removal of a finalizer, and removes is set if there was one.
	awaited []string
	removes bool
	// byStatus holds the reads that depend on the primary's status.
	byStatus []model.Pos
}

// reference is a read of an object that the primary names.
type reference struct {
	read, primary *model.Read
	// removal is the first that follows the read.
	removal *model.Site
	// isTolerated is set if a removal can follow a NotFound, and isCreated if the object is then made.
	isTolerated, isCreated bool
	// doubt is a reason why the finalizer may go all the same, or "".
	doubt string
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		o.observeCall(e)
	case *flow.Storing:
		if e.Owner != nil && e.Place.Step == kube.ShortName(kube.Finalizers) && e.Place.PathFrom(e.Owner) == kube.Finalizers {
			o.observeNewFinalizers(e)
		}
	case *flow.Changed:
		if kube.Under(e.Path, kube.Status) && !strings.Contains(e.Path, "Conditions") {
			o.observeNewStatus(e)
		}
	}
}

// observeNewStatus looks at a change that may tell the next pass to skip a read.
func (o *observer) observeNewStatus(e *flow.Changed) {
	for read, mayBeMissing := range e.References() {
		if isMissing, _ := e.Holds(flow.Missing(read)); mayBeMissing && isMissing == model.Yes && slices.Contains(o.byStatus, read.Site.Pos) {
			o.referenceOf(e.Point, read).doubt = "the read depends on the status, which a NotFound changes"
		}
	}
}

func (o *observer) observeCall(e *flow.Calling) {
	o.root = e.Root()
	if e.Primary() != nil {
		o.primaryType = e.Primary().Type
	}
	switch op := e.Library.Op; {
	case e.Library.ReadsMany():
		o.observeList(e)
	case op == knowledge.RemoveFinalizer && o.isPrimary(e.Point, e.Object()):
		o.observeRemoval(e.Point, true)
	case op == knowledge.AddFinalizer && !o.isPrimary(e.Point, e.Object()):
		o.held = append(o.held, e.Object().PossibleTypes()...)
	case e.MayCreate():
		o.observeCreation(e)
	case e.Library.Reads() && e.Primary() != nil && e.DependsOnStatus(e.Primary()):
		o.byStatus = append(o.byStatus, e.Site().Pos)
	case e.Unseen && e.MayRequest, e.MayPatchFinalizers():
		for read, mayBeMissing := range e.References() {
			if mayBeMissing && mayConcernPrimary(e) {
				o.referenceOf(e.Point, read).doubt = "after a NotFound, the call at " + e.Site().Short() + " may remove the finalizer"
			}
		}
	}
}

// mayConcernPrimary reports whether a call may be about the primary, while that is being deleted.
func mayConcernPrimary(e *flow.Calling) bool {
	return e.PrimaryStays() != model.Yes && (e.Resource == e.Primary().Type && e.Library.Typed || slices.ContainsFunc(e.Args, e.LeadsToPrimary))
}

// isPrimary is lenient, since clean-up code often reads the primary again by a name that cannot be followed.
func (o *observer) isPrimary(at flow.Point, object *value.Value) bool {
	return at.Primary() != nil && (at.IsPrimary(object) || object.TypeName() == at.Primary().Type)
}

func (o *observer) observeList(e *flow.Calling) {
	types := e.Object().PossibleTypes()
	if e.Resource != "" {
		types = append(slices.DeleteFunc(slices.Clone(types), isVague), e.Resource)
	}
	for _, typeName := range types {
		typeName = strings.TrimSuffix(typeName, "List")
		if !slices.Contains(o.listed, typeName) {
			o.listed = append(o.listed, typeName)
		}
	}
}

func (o *observer) observeNewFinalizers(e *flow.Storing) {
	origin, _ := e.Content(e.Owner).Live()
	if primary := e.Primary(); primary == nil || origin.Read.Type != primary.Type {
		o.held = append(o.held, origin.Read.Type)
		return
	}
	isGrown := func(p *value.Place) bool {
		return p.Growth() != nil && p.Growth().Added != nil && len(p.Growth().Origins) > 0 && !p.Growth().IsCut
	}
	if !slices.ContainsFunc(e.Value.Places, isGrown) {
		isDeleting, _ := e.Holds(flow.Deleting(e.Primary()))
		o.observeRemoval(e.Point, isDeleting == model.Yes)
	}
}

// observeRemoval notes something that may remove a finalizer. isCertain is set if it is known to, during deletion.
func (o *observer) observeRemoval(at flow.Point, isCertain bool) {
	if at.PrimaryStays() == model.Yes {
		return
	}
	o.awaited, o.removes = o.listed, true
	for read, mayBeMissing := range at.References() {
		r := o.referenceOf(at, read)
		r.isTolerated = r.isTolerated || mayBeMissing
		if isCertain && r.removal == nil {
			r.removal = at.Site()
		}
	}
}

func (o *observer) observeCreation(e *flow.Calling) {
	for read, mayBeMissing := range e.References() {
		types := append(e.Object().PossibleTypes(), e.Resource)
		if mayBeMissing && (read.Type == "" || slices.Contains(types, read.Type) || e.Object().TypeName() == "") {
			o.referenceOf(e.Point, read).isCreated = true
		}
	}
}

func (o *observer) referenceOf(at flow.Point, read *model.Read) *reference {
	i := slices.IndexFunc(o.references, func(r *reference) bool { return r.read == read })
	if i < 0 {
		i, o.references = len(o.references), append(o.references, &reference{read: read, primary: at.Primary()})
	}
	return o.references[i]
}
