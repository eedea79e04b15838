package statusendpoint

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/reachable"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{} }}

type observer struct {
	root   *model.Root
	writes []write
	// mayWrite holds the types of the objects that went to unseen code which may save them.
	mayWrite []string
}

// write is one request that saves an object.
type write struct {
	site     *model.Site
	call     knowledge.Call
	typeName string
	// unsent is a change to the part that it does not save, and savesSomething is set if there may be another.
	unsent         *flow.Change
	savesSomething bool
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		o.observeCall(e)
	case *flow.Writing:
		if e.Library.Saves() {
			o.observeChanges(e)
		}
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
	if call.Typed {
		types = []string{e.Resource}
	}
	for _, typeName := range types {
		if !isKnown {
			o.mayWrite = append(o.mayWrite, typeName)
		} else if call.Status || subresource == "" {
			o.writes = append(o.writes, write{site: e.Site(), call: call, typeName: kube.ObjectTypeOf(typeName)})
		}
	}
}

// observeUnseen notes the changed objects that unseen code can reach, also through a struct that holds them.
func (o *observer) observeUnseen(e *flow.Calling) {
	for _, v := range reachable.From(&e.Call) {
		origin, isLive := v.Live()
		if isLive && value.HasMark[*flow.Change](v) && !slices.Contains(o.mayWrite, origin.Read.Type) {
			o.mayWrite = append(o.mayWrite, origin.Read.Type)
		}
	}
}

func (o *observer) observeChanges(e *flow.Writing) {
	w := write{site: e.Site(), call: e.Library, typeName: e.Object().TypeName()}
	for change := range value.MarksOf[*flow.Change](e.Content) {
		switch {
		case e.Library.SavesPart(change.Path) || change.Path == "":
			w.savesSomething = true
		case change.Certainty != flow.Certain || change.Saved && !change.IsSaveUnseen || !isStored(change.Path):
		case w.unsent == nil || kube.Under(change.Path, kube.Finalizers):
			w.unsent = change
		}
	}
	if w.unsent != nil && w.typeName != "" {
		o.writes = append(o.writes, w)
	}
}

// isStored reports whether a change at a path is one that a write can be meant to save.
func isStored(path string) bool {
	return kube.Under(path, kube.Status) || kube.Under(path, kube.Finalizers) || kube.IsDesiredState("", path)
}
