package maporder

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// A cache keeps its objects in a map, so the items of a cached List are in no order either. Nearly every
// reconciler makes such a List, so it only counts among the loops once its order has gone into something else.

// observeListing marks the items that a List or a lister has brought from a cache.
func (o *observer) observeListing(e *flow.Called) {
	items := itemsOf(e.Point, e.Object())
	if e.Library.Op == knowledge.Browse {
		items = e.Results[0]
	}
	if items == nil || !isCached(e.Point, items) {
		return
	}
	pos := e.Site().Pos
	if o.marks[pos] == nil {
		o.marks[pos] = newUnordered(e.Site())
		o.marks[pos].source = cachedList
	}
	o.marks[pos].loop, o.hasListed = e.Site(), true
	for _, p := range items.Places {
		e.Mark(p, o.marks[pos])
	}
}

// itemsOf returns the Items of a list object, or nil.
func itemsOf(at flow.Point, list *value.Value) *value.Value {
	if len(list.Places) != 1 || !strings.HasSuffix(list.TypeName(), "List") {
		return nil
	}
	return at.Load(list.Places[0].Child("Items"))
}

func isCached(at flow.Point, items *value.Value) bool {
	return at.Walk(at.Contents(items), flow.Near, func(v *value.Value, _ []string) bool {
		origin, isLive := v.Live()
		return isLive && origin.Read.Source.IsCached()
	})
}

// listingsIn returns a call's arguments, and the Items of those that are list objects.
func listingsIn(e *flow.Calling) []*value.Value {
	lists := slices.Clone(e.Args)
	for _, arg := range e.Args {
		if items := itemsOf(e.Point, arg); items != nil {
			lists = append(lists, items)
		}
	}
	return lists
}

// noteInherited is told that the order of a list has gone into another, or into a text.
func (o *observer) noteInherited(order *unordered) {
	if order.source == cachedList && !slices.ContainsFunc(o.loops, func(loop *model.Site) bool { return loop.Pos == order.loop.Pos }) {
		o.loops = append(o.loops, order.loop)
	}
}
