package resulterror

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{} }}

type observer struct {
	paired  []*model.Site
	ignored []*pair
}

// returned is on a Result that asks for a requeue, and on the error that was returned beside it.
type returned struct {
	flow.TimelessMarker
	site *model.Site
}

// pair is a return of such a Result and error, both of which reach controller-runtime.
type pair struct {
	Root *model.Root
	Site *model.Site
	Exit *model.Site
}

func (o *observer) Observe(event flow.Event) {
	e, ok := event.(*flow.Returning)
	if !ok || !e.IsResult {
		return
	}
	result, err := e.Values[0], e.Values[1]
	requeues := result.Child("Requeue").Truth() == flow.NonZero || result.Child("RequeueAfter").Truth()&flow.Zero == 0
	if requeues && !result.IsOpen() && err.Truth() == flow.NonZero && !flow.HasMark[*returned](result) {
		mark := &returned{site: e.Site()}
		result, err = result.Marked(mark), err.Marked(mark)
		e.Values[0], e.Values[1], o.paired = result, err, append(o.paired, mark.site)
	}
	if !e.FromRoot || e.Root().Role != model.Reconcile || flow.Requeues(result) == flow.Zero {
		return
	}
	for mark := range flow.MarksOf[*returned](result) {
		if slices.Contains(slices.Collect(flow.MarksOf[*returned](err)), mark) {
			o.ignored = append(o.ignored, &pair{Root: e.Root(), Site: mark.site, Exit: e.Site()})
		}
	}
}
