package finalizerleft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer {
	return &observer{names: map[model.Pos][]string{}, wasRead: map[model.Pos]bool{}, doubts: map[model.Pos]string{}}
}}

type observer struct {
	root *model.Root
	// added holds the names of those that the root adds to its primary, with "" for one that is not constant.
	added     []string
	removals  []*removal
	deletions []*deletion
	// names holds those that each call adds or removes, on any object.
	names map[model.Pos][]string
	// wasRead and doubts are about each Delete.
	wasRead map[model.Pos]bool
	doubts  map[model.Pos]string
}

// removal takes a finalizer off the primary. It is a note on the paths that follow.
type removal struct {
	value.Marker

	site    *model.Site
	primary *model.Read
	name    string
	isSaved bool
	// statusWrite is one that follows, or nil, and doubt is why something else may save it, or "".
	statusWrite *model.Site
	doubt       string
}

// deletion is a Delete of an object that was not read.
type deletion struct {
	request *model.Read
	// removal is the first that follows. isTolerated is set if one can follow a NotFound.
	removal     *removal
	isTolerated bool
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		o.root = e.Root()
		o.observeCall(e)
	case *flow.Storing:
		if e.Owner != nil && e.Place.PathFrom(e.Owner) == kube.Finalizers {
			o.tolerate(e.Point, nil)
		}
	case *flow.Writing:
		observeSave(&e.Call)
	case *flow.Obscured:
		for r := range flow.NotesOf[*removal](e.Point) {
			r.doubt = "a limit of the analysis hides the request at " + e.Site().Short() + ", which may save the removal"
		}
		o.tolerate(e.Point, nil)
	}
}

func (o *observer) observeCall(e *flow.Calling) {
	switch op := e.Library.Op; {
	case op == knowledge.AddFinalizer || op == knowledge.RemoveFinalizer:
		o.observeChange(e)
	case e.Library.Verb == "delete":
		o.observeDelete(e)
	case op == knowledge.PatchByName || op == knowledge.Apply || op == knowledge.Update || op == knowledge.Patch || op == knowledge.SaveChanges:
		observeSave(&e.Call)
		if e.MayPatchFinalizers() {
			o.tolerate(e.Point, nil)
		}
	case e.Unseen && (e.MayRequest || e.Func == ""):
		for r := range flow.NotesOf[*removal](e.Point) {
			if e.Func == "" || slices.ContainsFunc(e.Args, e.LeadsToPrimary) {
				r.doubt = "the call at " + e.Site().Short() + " may save the removal"
			}
		}
		if slices.ContainsFunc(e.Args, e.LeadsToPrimary) {
			o.tolerate(e.Point, nil)
		}
	}
}

func (o *observer) observeChange(e *flow.Calling) {
	name := e.Arg(1).ConstantText()
	o.names[e.Site().Pos] = append(o.names[e.Site().Pos], name)
	switch {
	case e.Primary() == nil || !e.IsPrimary(e.Object()) && e.Object().TypeName() != e.Primary().Type:
	case e.Library.Op == knowledge.AddFinalizer:
		o.added = append(o.added, name)
	case e.PrimaryStays() != model.Yes:
		r := &removal{site: e.Site(), primary: e.Primary(), name: name}
		o.tolerate(e.Point, r)
		// Any other root's library may save what it has handed out.
		if e.Root().Role == model.Reconcile && e.IsPrimary(e.Object()) {
			o.removals = append(o.removals, r)
			e.Note(r)
		}
	}
}

// observeSave looks at a write that may be of the primary.
func observeSave(c *flow.Call) {
	for r := range flow.NotesOf[*removal](c.Point) {
		typeName := kube.ObjectTypeOf(cmp.Or(c.Resource, c.Object().TypeName()))
		switch {
		case typeName != "" && !kube.IsUntyped(typeName) && !strings.HasPrefix(kube.ShortName(typeName), kube.ShortName(r.primary.Type)):
		case c.Library.Status && !kube.StatusSaves(r.primary.Type, kube.Finalizers):
			r.statusWrite = c.Site()
		default:
			r.isSaved = true
		}
	}
}

func (o *observer) observeDelete(e *flow.Calling) {
	pos := e.Site().Pos
	for _, typeName := range append(e.Object().PossibleTypes(), e.Resource) {
		o.wasRead[pos] = o.wasRead[pos] || typeName != "" && e.LastRead(typeName) != nil
	}
	isOwnState := func(o value.Origin) bool {
		return kube.Under(o.Path, kube.Status) || kube.Under(o.Path, kube.OwnAnnotations.Path)
	}
	for _, decider := range e.Deciders() {
		if decider.LooksAt(isOwnState) {
			o.doubts[pos] = "the test at " + decider.Site.Short() + " may skip this Delete once it has been made"
		}
	}
}

// tolerate is told of something that may remove the finalizer. r is nil unless it is known to.
func (o *observer) tolerate(at flow.Point, r *removal) {
	for _, request := range at.BlindDeletes() {
		i := slices.IndexFunc(o.deletions, func(d *deletion) bool { return d.request == request })
		if i < 0 {
			i, o.deletions = len(o.deletions), append(o.deletions, &deletion{request: request})
		}
		d := o.deletions[i]
		d.removal, d.isTolerated = cmp.Or(d.removal, r), d.isTolerated || at.MayBeMissing(request)
	}
}
