package lostchange

import (
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{} }}

type observer struct{ erasures []*erasure }

// erasure is a call that wipes out an unsaved change. It is a mark on the object until that part is set again.
type erasure struct {
	flow.Marker
	Site   *model.Site
	Call   knowledge.Call
	Change *model.Site
	Path   string
	// Write is the first that would have saved the change, if any.
	Write *model.Site
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Overwritten:
		o.erase(e)
	case *flow.Changed:
		flow.Unmark(e.Point, e.Owner, func(lost *erasure) bool { return kube.Overlap(lost.Path, e.Path) })
	case *flow.Writing:
		if e.Library.Op == knowledge.Update || e.Library.Op == knowledge.Patch {
			observeWrite(e)
		}
	}
}

// erase marks the object with the changes that a call wipes out, and with those that it had lost before.
func (o *observer) erase(e *flow.Overwritten) {
	if e.Library.Op == knowledge.Upsert || e.Library.Status {
		return
	}
	wipes := func(path string) bool { return e.Library.Reads() || kube.Under(path, kube.Status) }
	for earlier := range flow.MarksOf[*erasure](e.Before) {
		if wipes(earlier.Path) {
			e.Mark(e.Place, earlier)
		}
	}
	for pending := range flow.MarksOf[*flow.Change](e.Before) {
		isState := kube.Under(pending.Path, kube.Status) || kube.Under(pending.Path, kube.Finalizers) || kube.IsDesiredState("", pending.Path)
		livesInOriginal := e.Place.Copy() != nil && pending.Time < e.Place.Copy().Time
		if isState && pending.Certainty == flow.Certain && !pending.Saved && !livesInOriginal && wipes(pending.Path) {
			lost := &erasure{Site: e.Site(), Call: e.Library, Change: pending.Site, Path: pending.Path}
			o.erasures = append(o.erasures, lost)
			e.Mark(e.Place, lost)
		}
	}
}

// observeWrite notes the erased changes that a write would have saved.
func observeWrite(e *flow.Writing) {
	// Code that reads, changes and writes a spec means to leave out defaults set in memory.
	isStatus, hasOwnPurpose := e.Library.Status, flow.HasMark[*flow.Change](e.Content)
	for lost := range flow.MarksOf[*erasure](e.Content) {
		if kube.Under(lost.Path, kube.Status) == isStatus && lost.Write == nil && (isStatus || !hasOwnPurpose) {
			lost.Write = e.Site()
		}
	}
}
