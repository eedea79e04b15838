package deadwatch

import (
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{} }}

// observer finds out whether a pass has to run for its primary's deletion.
type observer struct {
	root    *model.Root
	removal *model.Site
	// mayRequeue is set if a pass may ask for another before the deletion, which would then see that.
	mayRequeue bool
	// made holds the types that it may create, and owned those that it surely gives an owner.
	made, owned []string
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		if e.Library.Op == knowledge.RemoveFinalizer && e.IsPrimary(e.Object()) && e.PrimaryStays() != model.Yes {
			o.removal = e.Site()
		}
		if e.MayCreate() {
			o.made = value.Union(o.made, append(e.Object().PossibleTypes(), e.Resource))
		}
		if e.Library.Op == knowledge.Change && e.Library.Verb == knowledge.Controls {
			o.owned = value.Union(o.owned, []string{e.Object().TypeName()})
		}
	case *flow.Returning:
		if !e.FromRoot || !e.IsResult {
			return
		}
		o.root = e.Root()
		isDeleting, _ := e.Holds(flow.Deleting(e.Primary()))
		mayWait := e.Values[0].Child("RequeueAfter").Truth != value.Zero
		o.mayRequeue = o.mayRequeue || mayWait && isDeleting != model.Yes && e.Values[1].Truth != value.NonZero
	}
}
