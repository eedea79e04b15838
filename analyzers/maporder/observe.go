package maporder

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{marks: map[model.Pos]*unordered{}} }}

type observer struct {
	// loops holds those that have filled a list, and marks the mark of each.
	loops  []*model.Site
	marks  map[model.Pos]*unordered
	orders []order
}

// unordered is on the elements of a list that is in the order of a map.
type unordered struct {
	flow.TimelessMarker
	loop   *model.Site
	isUsed bool
	undone *sorted
}

// sorted is on elements that were in the order of a map, once something has, or may have, sorted them.
// It outlasts a merge with the paths on which the list is empty, or was never made.
type sorted struct {
	flow.TimelessMarker
	order *unordered
}

// order is a range over a map whose order ends up in a pod spec.
type order struct {
	Site *model.Site
	List string
	Used *model.Site
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Filling:
		if e.Over == nil {
			mark(e.Point, e.List, o.markFor(e.Site()))
		} else if inherited := ordersOf(e.Point, e.Over); len(inherited) > 0 {
			mark(e.Point, e.List, inherited[0])
		}
	case *flow.Storing:
		o.observeRepeatedAppend(e)
	case *flow.Calling:
		o.observeCall(e)
	case *flow.Called:
		if e.Library.Op == knowledge.MapKeys {
			mark(e.Point, e.Results[0], o.markFor(e.Site()))
		}
	case *flow.Writing:
		if !e.Library.Status {
			o.observeObject(e.Point, e.Object())
		}
	case *flow.Returning:
		// A builder's result is a pod spec whether or not its use can be seen.
		if e.FromRoot && e.Root().Role != model.Reconcile {
			for _, v := range e.Values {
				o.observeObject(e.Point, v)
			}
		}
	}
}

func (o *observer) markFor(loop *model.Site) *unordered {
	if o.marks[loop.Pos] == nil {
		order := &unordered{loop: loop}
		order.undone = &sorted{order: order}
		o.marks[loop.Pos], o.loops = order, append(o.loops, loop)
	}
	return o.marks[loop.Pos]
}

func mark(at flow.Point, list *flow.Value, order *unordered) {
	for _, p := range list.Places() {
		flow.Unmark(at, p, func(s *sorted) bool { return s.order == order })
		at.Mark(p, order)
	}
}

// ordersOf returns the loops whose order the elements of a list still have.
func ordersOf(at flow.Point, list *flow.Value) []*unordered {
	elements := at.Contents(list)
	undone := slices.Collect(flow.MarksOf[*sorted](elements))
	return slices.DeleteFunc(slices.Collect(flow.MarksOf[*unordered](elements)), func(u *unordered) bool { return slices.Contains(undone, u.undone) })
}

func markSorted(at flow.Point, list *flow.Value) {
	for _, order := range ordersOf(at, list) {
		for _, p := range list.Places() {
			at.Mark(p, order.undone)
		}
	}
}

func (o *observer) observeCall(e *flow.Calling) {
	switch op := e.Library.Op; {
	case op == knowledge.Sort:
		markSorted(e.Point, e.Object())
	case op == knowledge.FillPodList:
		for _, arg := range e.Args[1:] {
			o.observeList(e.Point, arg, kube.ShortName(e.Func))
		}
	case op == knowledge.Upsert || op == knowledge.ToUnstructured:
		o.observeObject(e.Point, e.Object())
	case e.Unseen:
		for _, arg := range e.Args {
			if len(arg.Places()) > 0 {
				markSorted(e.Point, arg)
				o.observeObject(e.Point, arg)
			}
		}
	}
}

// observeRepeatedAppend marks a list that a call appends to for each key of a map, if it outlives the call.
func (o *observer) observeRepeatedAppend(e *flow.Storing) {
	list := e.Value.Places()
	if e.Repetition() == nil || len(list) != 1 || list[0].Growth() == nil {
		return
	}
	repetition := e.Repetition()
	for repetition.Loop == nil && len(ordersOf(e.Point, repetition.Over)) == 0 {
		if repetition = repetition.Outer; repetition == nil {
			return
		}
	}
	outlives := slices.ContainsFunc(repetition.Kept, func(v *flow.Value) bool {
		return e.Walk(v, flow.Near, func(v *flow.Value, _ []string) bool {
			return slices.ContainsFunc(v.Places(), func(kept *flow.Place) bool { return kept.Whole() == e.Place.Whole() })
		})
	})
	if held := e.Load(e.Place); !outlives || held == nil || !slices.Equal(held.Places(), list[0].Growth().Places) {
		return
	}
	if repetition.Loop != nil {
		mark(e.Point, e.Value, o.markFor(repetition.Loop))
	} else {
		mark(e.Point, e.Value, ordersOf(e.Point, repetition.Over)[0])
	}
}

// observeObject looks for lists in map order in the pod specs within object.
func (o *observer) observeObject(at flow.Point, object *flow.Value) {
	if len(o.loops) == 0 || kube.RunsOnce(object.TypeName()) {
		return
	}
	at.Walk(object, flow.Far, func(v *flow.Value, steps []string) bool {
		if last := len(steps) - 1; last >= 0 && kube.IsPodList(steps[last]) {
			o.observeList(at, v, kube.Display(steps[last]))
		}
		return false
	})
}

func (o *observer) observeList(at flow.Point, list *flow.Value, name string) {
	for _, found := range ordersOf(at, list) {
		if !found.isUsed {
			found.isUsed = true
			o.orders = append(o.orders, order{Site: found.loop, List: name, Used: at.Site()})
		}
	}
}
