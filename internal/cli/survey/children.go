package survey

import (
	"github.com/reconcilelint/reconcilelint/internal/contract/ownership"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// Children is the survey that a map needs. It sees an owner reference where its object is written, whichever function has made it.
var Children = &engine.Survey{New: func() flow.Observer { return &children{} }}

// children holds the types that one root writes with a reference to its primary.
type children struct {
	root  *model.Root
	types []string
}

func (c *children) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Called:
		ownership.Observe(e)
	case *flow.Writing:
		c.add(e.Point, e.Object())
	case *flow.Calling:
		// Code that is not seen may write what it is given.
		if e.Unseen || e.Library.Op == knowledge.Apply {
			c.add(e.Point, e.Args...)
		}
	}
}

func (c *children) add(at flow.Point, objects ...*value.Value) {
	for _, object := range objects {
		for _, child := range ownership.ChildrenIn(at, object) {
			c.root = at.Root()
			include(&c.types, child.Type)
		}
	}
}
