package notfound

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{isEmpty: map[model.Pos]bool{}} }}

type observer struct {
	uses []use
	// isEmpty says of each read whether a NotFound leaves an empty object.
	isEmpty map[model.Pos]bool
}

// use is one that fails if a read has found nothing.
type use struct {
	site  *model.Site
	root  *model.Root
	read  *model.Read
	isNil bool
	harm  string
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		o.observeCall(e)
	case *flow.Following:
		o.observeFollowing(e)
	}
}

func (o *observer) observeFollowing(e *flow.Following) {
	found := use{site: e.Site(), root: e.Root(), read: e.Read, isNil: e.IsWhole, harm: "this follows a nil pointer and panics"}
	if e.IsIndex {
		found.harm = "this indexes an empty list and panics"
	}
	switch {
	case e.IsOnOnePath():
	case e.IsWhole && e.HasNoError && !e.Read.IsPrimary:
		return // the caller may well know that it exists
	case !e.IsWhole && (!o.isEmpty[e.Read.Site.Pos] || !letsThrough(e.Site(), e.Read)):
		return
	}
	o.add(found)
}

func (o *observer) observeCall(e *flow.Calling) {
	op, object := e.Library.Op, e.Contents(e.Object())
	switch {
	case op == knowledge.Fetch:
		o.isEmpty[e.Site().Pos] = e.Library.Source == knowledge.Uncached
	case object == nil:
	case op == knowledge.Get:
		o.isEmpty[e.Site().Pos] = object.Truth == value.Zero
	case op == knowledge.Update || op == knowledge.Patch || op == knowledge.Create || e.Library.Verb == "delete" && !e.Library.Typed:
		o.observeRequest(e, object)
	}
}

// observeRequest looks for one that names no object.
func (o *observer) observeRequest(e *flow.Calling, object *value.Value) {
	found := use{site: e.Site(), root: e.Root(), harm: "this request has no name, so it fails with an error that is not NotFound"}
	name := object.At(kube.Name)
	if e.IsOnOnePath() {
		if e.FoundNothing() && name.Truth == value.Zero && object.At(kube.GenerateName).Truth == value.Zero {
			o.add(found)
		}
		return
	}
	if len(name.Origins) != 1 || name.Origins[0].Path != kube.Name || name.Truth != value.Opaque || name.Is(value.HandedOut) {
		return
	}
	found.read = name.Origins[0].Read
	if whole, isLive := object.Live(); isLive && whole.Read == found.read && e.MayBeMissing(found.read) && o.isEmpty[found.read.Site.Pos] && letsThrough(e.Site(), found.read) {
		o.add(found)
	}
}

// letsThrough reports whether a read is the primary's, or is made by a function that leads to a use, and so has itself let the NotFound pass.
func letsThrough(site *model.Site, read *model.Read) bool {
	isReader := func(link *model.Site) bool { return link.Func == read.Site.Func }
	return read.IsPrimary || slices.ContainsFunc(site.Path(), isReader)
}

func (o *observer) add(found use) {
	isSame := func(other use) bool { return other.read == found.read && other.site.Pos == found.site.Pos }
	if !slices.ContainsFunc(o.uses, isSame) {
		o.uses = append(o.uses, found)
	}
}
