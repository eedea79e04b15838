package maporder

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/reachable"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{marks: map[model.Pos]*unordered{}} }}

type observer struct {
	// loops holds those that have filled a list, and marks the mark of each.
	loops  []*model.Site
	marks  map[model.Pos]*unordered
	orders []order
	// built holds the lists that were given to apply configurations.
	built []*inBuilder
	// hasListed is set once a List has been made from a cache.
	hasListed bool
}

// unordered is on the elements of a list that is in the order of a map.
type unordered struct {
	value.TimelessMarker
	loop   *model.Site
	source disorder
	undone *sorted
	text   *inText
	// extendsLive is set if the list keeps what the cluster has, and so may only grow once.
	extendsLive bool
	// extendsPods is set if that is a workload's own list, and not one that a spec asks for.
	extendsPods bool
	// doubt is set if an unmodelled call has had the list since, and may have sorted it. Such a mark is the doubted one of another.
	doubt   *model.Site
	doubted *unordered
}

// disorder is what a list has its order from, as a message calls it.
type disorder string

const (
	mapRange   disorder = "range over a map"
	cachedList disorder = "cached List"
	setMembers disorder = "unsorted list of a set"
)

func newUnordered(loop *model.Site) *unordered {
	order := &unordered{loop: loop, source: mapRange}
	order.undone, order.text = &sorted{order: order}, &inText{order: order}
	return order
}

// inText is on a text that is in the order of a map.
type inText struct {
	value.TextMarker
	order *unordered
}

// sorted is on elements that were in the order of a map, once something has sorted them, or their doubted mark has taken over.
// It outlasts a merge with the paths on which the list is empty, or was never made.
type sorted struct {
	value.TimelessMarker
	order *unordered
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Filling:
		o.observeFilling(e)
	case *flow.StoringElement:
		e.Element = value.Unmarked(e.Element, func(*unordered) bool { return true }) // a map has no order
	case *flow.Storing:
		o.observeRepeatedAppend(e)
	case *flow.Calling:
		o.observeCall(e)
	case *flow.Called:
		o.observeResult(e)
	case *flow.Writing:
		o.observeObject(e.Point, e.Object(), e.Library)
	case *flow.Returning:
		// A builder's result is a pod spec whether or not its use can be seen.
		if e.FromRoot && e.Root().Role != model.Reconcile {
			for _, v := range e.Values {
				o.observeObject(e.Point, v, knowledge.Call{})
			}
		}
	}
}

func (o *observer) observeFilling(e *flow.Filling) {
	var order *unordered
	if e.Over == nil {
		order = o.markFor(e.Site())
	} else if inherited := ordersOf(e.Point, e.Over); len(inherited) > 0 {
		order = inherited[0]
		o.noteInherited(order)
	} else {
		return
	}
	if e.IsText {
		e.List = e.List.Marked(order.text)
	} else {
		mark(e.Point, e.List, order)
	}
}

func (o *observer) observeResult(e *flow.Called) {
	if isBuilder(e.Func) {
		o.observeBuilder(e)
	}
	switch e.Library.Op {
	case knowledge.MapKeys:
		order := o.markFor(e.Site())
		if kube.ShortName(e.Func) == "UnsortedList" {
			order.source = setMembers
		}
		mark(e.Point, e.Results[0], order)
	case knowledge.List, knowledge.Browse:
		o.observeListing(e)
	case knowledge.CloneMap:
		for _, p := range e.Results[0].Places {
			flow.Unmark(e.Point, p, func(*unordered) bool { return true })
		}
	case knowledge.Change:
		keepTexts(e)
	case knowledge.JoinText:
		for _, order := range ordersOf(e.Point, e.Object()) {
			e.Results[0] = e.Results[0].Marked(order.text)
		}
	}
}

// keepTexts marks what a call changes with the texts that it is given, such as a condition's message.
func keepTexts(e *flow.Called) {
	for _, field := range e.Arg(e.Library.Object + 1).SetFields() {
		for text := range value.MarksOf[*inText](field) {
			for _, p := range e.Object().Places {
				e.Mark(p, text)
			}
		}
	}
}

func (o *observer) markFor(loop *model.Site) *unordered {
	if o.marks[loop.Pos] == nil {
		o.marks[loop.Pos], o.loops = newUnordered(loop), append(o.loops, loop)
	}
	// The loop's latest run is the likeliest to be on one path with the next use.
	o.marks[loop.Pos].loop = loop
	return o.marks[loop.Pos]
}

func mark(at flow.Point, list *value.Value, order *unordered) {
	for _, p := range list.Places {
		flow.Unmark(at, p, func(s *sorted) bool { return s.order == order })
		at.Mark(p, order)
		if growth := p.Growth(); growth != nil && len(growth.Origins) > 0 && !growth.IsCut {
			order.extendsLive = true
			order.extendsPods = order.extendsPods || slices.ContainsFunc(growth.Origins, func(o value.Origin) bool { return o.Read.IsWorkload })
		}
		if elements := at.Content(p); elements != nil && slices.ContainsFunc(elements.Origins, isOfStatus) {
			order.extendsLive = true
		}
	}
}

func isOfStatus(o value.Origin) bool { return kube.Under(o.Path, kube.Status) }

// ordersOf returns the loops whose order the elements of a list still have.
func ordersOf(at flow.Point, list *value.Value) []*unordered {
	undone := flow.MarksWithin[*sorted](at, list)
	return slices.DeleteFunc(flow.MarksWithin[*unordered](at, list), func(u *unordered) bool { return slices.Contains(undone, u.undone) })
}

func markSorted(at flow.Point, list *value.Value) {
	for _, order := range ordersOf(at, list) {
		for _, p := range list.Places {
			at.Mark(p, order.undone)
		}
	}
}

func (o *observer) observeCall(e *flow.Calling) {
	switch op := e.Library.Op; {
	case len(o.loops) == 0 && !o.hasListed || isBuilder(e.Func):
	case len(o.loops) == 0 && op != knowledge.Sort:
		if e.Library.MayReorder(program.PackageOf(e.Func)) {
			doubt(e, listingsIn(e))
		}
	case op == knowledge.Sort:
		markSorted(e.Point, e.Object())
		doubtLists(e) // those in a struct that is sorted
	case op == knowledge.Upsert || op == knowledge.ToUnstructured:
		o.observeObject(e.Point, e.Object(), knowledge.Call{})
	case e.Library.MayReorder(program.PackageOf(e.Func)):
		doubtLists(e)
		for _, arg := range e.Args {
			if e.Unseen && len(arg.Places) > 0 {
				o.observeObject(e.Point, arg, knowledge.Call{}) // it may write the object
			}
		}
	}
}

// doubtLists makes the order unknown of each list that a call can reach.
func doubtLists(e *flow.Calling) {
	// A pure call changes no object, so only a list that it is given itself is in doubt.
	if e.Library.Op == knowledge.Pure {
		doubt(e, e.Args)
	} else {
		doubt(e, reachable.From(&e.Call))
	}
}

func doubt(e *flow.Calling, lists []*value.Value) {
	for _, list := range lists {
		for _, order := range ordersOf(e.Point, list) {
			if order.doubt != nil {
				continue
			}
			if order.doubted == nil {
				order.doubted = newUnordered(order.loop)
				order.doubted.doubt, order.doubted.source = e.Site(), order.source
				order.doubted.extendsLive, order.doubted.extendsPods = order.extendsLive, order.extendsPods
			}
			for _, p := range list.Places {
				e.Mark(p, order.undone)
			}
			mark(e.Point, list, order.doubted)
		}
	}
}

// observeRepeatedAppend marks a list that a call appends to for each key of a map, if it outlives the call.
func (o *observer) observeRepeatedAppend(e *flow.Storing) {
	list := e.Value.Places
	if e.Repetition() == nil || len(list) != 1 || list[0].Growth() == nil {
		return
	}
	repetition := e.Repetition()
	for repetition.Loop == nil && len(ordersOf(e.Point, repetition.Over)) == 0 {
		repetition = repetition.Outer
		if repetition == nil {
			return
		}
	}
	outlives := slices.ContainsFunc(repetition.Kept, func(v *value.Value) bool {
		return e.Walk(v, flow.Near, func(v *value.Value, _ []string) bool {
			return slices.ContainsFunc(v.Places, func(kept *value.Place) bool { return kept.Whole() == e.Place.Whole() })
		})
	})
	if held := e.Load(e.Place); !outlives || held == nil || !slices.Equal(held.Places, list[0].Growth().Places) {
		return
	}
	if repetition.Loop != nil {
		mark(e.Point, e.Value, o.markFor(repetition.Loop))
	} else {
		inherited := ordersOf(e.Point, repetition.Over)[0]
		o.noteInherited(inherited)
		mark(e.Point, e.Value, inherited)
	}
}
