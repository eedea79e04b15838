package resulterror

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{} }}

type observer struct {
	paired  []*returned
	ignored []*pair
}

// returned is on a Result that asks for a requeue, and on the error that was returned beside it.
type returned struct {
	value.TimelessMarker
	site *model.Site
	// isSingledOut is set if a caller tests for a certain error, and so may keep the Result and drop that.
	isSingledOut bool
	// mayHavePriority is set unless the Result's Priority, which is honoured beside an error, is known to be nil.
	mayHavePriority bool
	mayHaveDelay    bool
}

// pair is a return of such a Result and error, both of which reach controller-runtime.
type pair struct {
	Root *model.Root
	Site *model.Site
	Exit *model.Site
	mark *returned
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Returning:
		if e.IsResult {
			o.observePair(e)
			o.observeExit(e)
		}
	case *flow.Comparing:
		singleOut(e.X)
		singleOut(e.Y)
	case *flow.Calling:
		if e.Library.Op == knowledge.ErrorIs || e.Library.Op == knowledge.ErrorAs {
			singleOut(e.Object())
		}
	}
}

func singleOut(err *value.Value) {
	for mark := range value.MarksOf[*returned](err) {
		mark.isSingledOut = true
	}
}

func (o *observer) observePair(e *flow.Returning) {
	result, err, pointers := e.Values[0], e.Values[1], e.Values[0].Places
	if len(pointers) == 1 {
		result = e.Content(pointers[0])
	}
	if result == nil || result.Is(value.Open) || err.Truth != value.NonZero || value.HasMark[*returned](result) || len(pointers) > 1 {
		return
	}
	if result.Child("Requeue").Truth != value.NonZero && result.Child("RequeueAfter").Truth&value.Zero != 0 {
		return
	}
	mark := &returned{site: e.Site(), mayHavePriority: result.Child("Priority").Truth != value.Zero}
	mark.mayHaveDelay = result.Child("RequeueAfter").Truth != value.Zero
	e.Values[1] = err.Marked(mark)
	o.paired = append(o.paired, mark)
	if len(pointers) == 1 {
		e.Mark(pointers[0], mark)
	} else {
		e.Values[0] = result.Marked(mark)
	}
}

func (o *observer) observeExit(e *flow.Returning) {
	result, err := e.Values[0], e.Values[1]
	if !e.FromRoot || e.Root().Role != model.Reconcile || flow.Requeues(result) == value.Zero {
		return
	}
	for mark := range value.MarksOf[*returned](result) {
		if slices.Contains(slices.Collect(value.MarksOf[*returned](err)), mark) {
			o.ignored = append(o.ignored, &pair{Root: e.Root(), Site: mark.site, Exit: e.Site(), mark: mark})
		}
	}
}
