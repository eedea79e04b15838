package statusendpoint

import (
	"github.com/reconcilelint/reconcilelint/analyzers/internal/reachable"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{clearings: map[model.Pos]bool{}, saved: map[model.Pos]bool{}} }}

type observer struct {
	root *model.Root
	// requests holds all the calls that save an object, and partial those that leave out one of its changes.
	requests []request
	partial  []*partialWrite
	// handedOut holds the changes whose object has gone to code that cannot be seen.
	handedOut map[model.Pos]bool
	// clearings holds the changes that empty a whole status, and saved those that some write saves.
	clearings, saved map[model.Pos]bool
}

// request is one call that saves an object, for one type.
type request struct {
	site     *model.Site
	call     knowledge.Call
	typeName string
	// isVague is set if it is for a subresource whose name is unknown.
	isVague bool
	time    value.Time
}

// partialWrite is a write that leaves out a change. It is a note on the paths where it has succeeded.
type partialWrite struct {
	value.Marker
	request
	unsent *flow.Change
	// savesSomething is set if it may save another change, and isInPatch if the one that it leaves out is made for this very patch.
	savesSomething, isInPatch bool
	// others holds the requests that come between the change and this write, or after it.
	others []request
	// isHandedOut is set if unseen code has the object after the change.
	isHandedOut bool
	// isOfRemoval is set if a Reconcile leaves out that it has taken a finalizer off its primary.
	isOfRemoval bool
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		o.observeCall(e)
	case *flow.Writing:
		if e.Library.Saves() {
			o.observeChanges(e)
		}
	case *flow.Storing:
		// That is how code keeps a status out of a request.
		if e.Place.Step == kube.Status && e.Value.Truth == value.Zero {
			o.clearings[e.Site().Pos] = true
		}
	case *flow.WriteFailed:
		flow.DropNotes(e.Point, func(w *partialWrite) bool { return w.site.IsSameWay(e.Write.Site) })
	}
}

func (o *observer) observeCall(e *flow.Calling) {
	o.root = e.Root()
	if e.Unseen {
		o.observeUnseen(e)
	}
	if op := e.Library.Op; !e.Library.Saves() && op != knowledge.PatchByName && op != knowledge.Apply {
		return
	}
	call, types := e.Library, e.Object().PossibleTypes()
	subresource, isKnown := e.Subresource()
	call.Status = subresource == kube.StatusSubresource
	if isKnown && !call.Status && subresource != "" {
		return
	}
	if call.Typed {
		types = []string{e.Resource}
	}
	for _, typeName := range types {
		r := request{site: e.Site(), call: call, typeName: kube.ObjectTypeOf(typeName), isVague: !isKnown, time: e.Now()}
		o.requests = append(o.requests, r)
		for earlier := range flow.NotesOf[*partialWrite](e.Point) {
			earlier.others = append(earlier.others, r)
		}
	}
}

// observeUnseen notes the changed objects that unseen code can reach, also through a struct that holds them.
func (o *observer) observeUnseen(e *flow.Calling) {
	for _, v := range reachable.From(&e.Call) {
		for change := range value.MarksOf[*flow.Change](v) {
			if o.handedOut == nil {
				o.handedOut = map[model.Pos]bool{}
			}
			o.handedOut[change.Site.Pos] = true
			for earlier := range flow.NotesOf[*partialWrite](e.Point) {
				earlier.isHandedOut = earlier.isHandedOut || earlier.unsent.Site.Pos == change.Site.Pos
			}
		}
	}
}

func (o *observer) observeChanges(e *flow.Writing) {
	w := &partialWrite{request: request{site: e.Site(), call: e.Library, typeName: e.Object().TypeName()}}
	for change := range value.MarksOf[*flow.Change](e.Content) {
		isSaved := change.Saved && !change.IsSaveUnseen
		switch {
		case e.Library.SavesPart(w.typeName, change.Path) || change.Path == "":
			w.savesSomething, o.saved[change.Site.Pos] = true, true
		case change.Certainty != flow.Certain || isSaved || !isStored(change.Path) || o.clearings[change.Site.Pos]:
		case w.unsent != nil && !e.IsSure(w.unsent) && e.IsSure(change):
			w.unsent = change // some paths lack the other
		case w.unsent == nil || kube.Under(change.Path, kube.Finalizers) || isMadeForPatch(e, change):
			w.unsent = change
		}
	}
	if w.unsent == nil || w.typeName == "" {
		return
	}
	w.isInPatch, w.isHandedOut = isMadeForPatch(e, w.unsent), w.unsent.IsSaveUnseen || o.handedOut[w.unsent.Site.Pos]
	isRemoval := w.unsent.Path == kube.Join(kube.Finalizers, kube.Inside) && e.PrimaryStays() != model.Yes
	w.isOfRemoval = isRemoval && e.Root().Role == model.Reconcile && e.IsPrimary(e.Object())
	// The merged run has also been through the other sides of earlier branches. One path shows what does lie in between.
	for _, r := range o.requests {
		if e.IsOnOnePath() && r.time > w.unsent.Time {
			w.others = append(w.others, r)
		}
	}
	o.partial = append(o.partial, w)
	e.Note(w)
}

// isMadeForPatch reports whether a label or an annotation is changed in the function that has just taken the patch's base.
func isMadeForPatch(e *flow.Writing, change *flow.Change) bool {
	if !kube.Under(change.Path, kube.Meta) {
		return false
	}
	for patch := range value.MarksOf[*flow.PatchBase](e.Patch()) {
		for _, p := range patch.Base.Places {
			if copied := p.Copy(); copied != nil && copied.Time < change.Time && copied.Site.Func == change.Site.Func {
				return true
			}
		}
	}
	return false
}

// isStored reports whether a change at a path is one that a write can be meant to save.
func isStored(path string) bool {
	return kube.Under(path, kube.Status) || kube.Under(path, kube.Finalizers) || kube.IsDesiredState("", path)
}
