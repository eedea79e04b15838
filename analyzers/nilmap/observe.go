package nilmap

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

var survey = &engine.Survey{New: func() flow.Observer {
	return &observer{given: map[model.Pos]*value.Value{}, selected: map[model.Pos]bool{}}
}}

type observer struct {
	stores []*store
	// made holds the maps of live objects that the root gives a value.
	made []mapOfType
	// given holds the object that each Get or CreateOrUpdate was last given, and selected the lists that may select by label.
	given    map[model.Pos]*value.Value
	selected map[model.Pos]bool
}

// mapOfType is the map at one path in all objects of one type.
type mapOfType struct{ typeName, path string }

// store puts a key in a map that may be nil.
type store struct {
	site *model.Site
	root *model.Root
	// read and path say whose map it is. read is nil if the code has built the object.
	read *model.Read
	path string
	// isLeftNil is set if the code has left it nil. If not, it is as the cluster sent it.
	isLeftNil bool
	// isMadeOnSome is set if some of the merged paths have made it.
	isMadeOnSome bool
	// isSafe is set if the store makes the map, or the object is known to have it.
	isSafe    bool
	decisions flow.Decisions
	// follows holds the earlier stores that run on every path to this one.
	follows []*store
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		o.observeCall(e)
	case *flow.Storing:
		if e.Owner != nil && e.Value.Truth&value.NonZero != 0 && len(e.Value.Places) > 0 && e.Value.Places[0].IsElements() {
			origin, _ := e.Content(e.Owner).Live()
			o.made = append(o.made, mapOfType{origin.Read.Type, e.Place.PathFrom(e.Owner)})
		}
	case *flow.StoringElement:
		if !e.Deletes && (e.From == nil || e.From.Truth != value.Zero) {
			o.observeStore(e)
		}
	}
}

func (o *observer) observeCall(e *flow.Calling) {
	switch e.Library.Op {
	case knowledge.Upsert, knowledge.Get:
		o.given[e.Site().Pos] = e.Contents(e.Object())
	case knowledge.Browse:
		o.selected[e.Site().Pos] = true
	case knowledge.List:
		isOtherOption := func(option *value.Value) bool {
			return kube.SelectsNoLabels(option.TypeName()) || option.IsZeroConstant()
		}
		if slices.ContainsFunc(e.Args[e.Library.Object+1:], func(option *value.Value) bool { return !isOtherOption(option) }) {
			o.selected[e.Site().Pos] = true
		}
	}
}

func (o *observer) observeStore(e *flow.StoringElement) {
	if !e.Makes && !e.IsAPIMap(e.Map) {
		return
	}
	if !e.Makes && e.MayBeLeftNil() {
		o.add(e, &store{isLeftNil: true, isMadeOnSome: e.Map.Truth != value.Zero})
	}
	for _, origin := range e.AsRead(e.Map) {
		s := &store{read: origin.Read, path: origin.Path, isSafe: e.Makes, isMadeOnSome: e.Map.Truth&value.NonZero != 0}
		isMissing, _ := e.Holds(flow.Missing(origin.Read))
		switch {
		case origin.Read.Call.Op == knowledge.Upsert || isMissing == model.Yes:
			// The object is then still the one that the code has built.
			isFound, _ := e.Holds(flow.Found(origin.Read))
			s.isLeftNil, s.isSafe = true, s.isSafe || isFound != model.No || !isLeftOut(o.given[origin.Read.Site.Pos], origin.Path)
		case isMissing != model.No, o.selected[origin.Read.Site.Pos] && origin.Path == kube.OwnLabels.Path:
			s.isSafe = true
		}
		o.add(e, s)
	}
}

// isLeftOut reports whether an object that the code has built lacks the map at a path.
func isLeftOut(object *value.Value, path string) bool {
	return object != nil && !strings.Contains(path, kube.Inside) && object.At(path).Truth == value.Zero
}

func (o *observer) add(e *flow.StoringElement, s *store) {
	s.site, s.root, s.decisions = e.Site(), e.Root(), e.Decisions()
	for _, earlier := range o.stores {
		if earlier.read == s.read && earlier.path == s.path && e.Follows(earlier.decisions) {
			s.follows = append(s.follows, earlier)
		}
	}
	o.stores = append(o.stores, s)
}
