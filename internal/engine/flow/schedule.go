package flow

import (
	"cmp"
	"slices"
)

// arrivals are the paths that wait at one block.
type arrivals struct {
	// order is even for a forward edge. A back edge has the odd one after its loop's end.
	order, target int
	paths         []path
}

func (a arrivals) isBack() bool { return a.order%2 == 1 }

// schedule holds the blocks that paths wait at, the next one last.
type schedule []arrivals

func (s *schedule) add(order, target int, p path) {
	// Of loops that end together, the inner one comes first.
	i, found := slices.BinarySearchFunc(*s, order, func(a arrivals, order int) int { return cmp.Or(order-a.order, a.target-target) })
	if !found {
		*s = slices.Insert(*s, i, arrivals{order: order, target: target})
	}
	(*s)[i].paths = append((*s)[i].paths, p)
}

func (s *schedule) next() arrivals {
	last := len(*s) - 1
	due := (*s)[last]
	*s = (*s)[:last]
	return due
}
