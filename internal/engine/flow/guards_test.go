package flow_test

import (
	"maps"
	"sync"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/testmodule"
	"github.com/reconcilelint/reconcilelint/internal/testmodule/snippet"
)

func TestMain(m *testing.M) { testmodule.Main(m) }

type observe func(flow.Event)

func (o observe) Observe(event flow.Event) { o(event) }

func lacksFinalizer(read *model.Read) flow.Guard { return flow.LacksFinalizer(read, "a") }

// guardCases holds code that comes before a write of widget, and what it establishes there.
var guardCases = map[string]struct {
	guard  func(*model.Read) flow.Guard
	before string
	want   model.Answer
}{
	"untested":       {flow.NotDeleting, "", model.No},
	"tested":         {flow.NotDeleting, "if widget.DeletionTimestamp != nil { return nil }", model.Yes},
	"invariable":     {flow.NotDeleting, "gone := !widget.GetDeletionTimestamp().IsZero(); if gone { return nil }", model.Yes},
	"infunction":     {flow.NotDeleting, "if !func() bool { return widget.DeletionTimestamp.IsZero() }() { return nil }", model.Yes},
	"onsomepaths":    {flow.NotDeleting, "if widget.DeletionTimestamp != nil && widget.Generation > 1 { return nil }", model.No},
	"sidesmeet":      {flow.NotDeleting, `if widget.DeletionTimestamp != nil { widget.Status.Phase = "going" }`, model.No},
	"unseentest":     {flow.NotDeleting, "if r.unseen(widget, nil) { return nil }", model.Unknown},
	"deleting":       {flow.Deleting, "if widget.DeletionTimestamp == nil { return nil }", model.Yes},
	"finalizer":      {lacksFinalizer, `if controllerutil.ContainsFinalizer(widget, "a") { return nil }`, model.Yes},
	"otherfinalizer": {lacksFinalizer, `if controllerutil.ContainsFinalizer(widget, "b") { return nil }`, model.No},
}

func TestGuardsHaveThreeAnswers(t *testing.T) {
	cases, want := map[string][]string{}, map[string]model.Answer{}
	for name, row := range guardCases {
		cases[name], want[name] = []string{row.before + "\nreturn r.Update(ctx, widget)"}, row.want
	}
	got := map[string]model.Answer{}
	var recording sync.Mutex // roots run at the same time
	observer := observe(func(event flow.Event) {
		if e, ok := event.(*flow.Writing); ok {
			recording.Lock()
			defer recording.Unlock()
			name := snippet.CaseOf(e.Site().File)
			got[name], _ = e.Holds(guardCases[name].guard(e.Judged.Read))
		}
	})
	snippet.Each(t, cases).Analyze(driver.Options{Survey: &engine.Survey{New: func() flow.Observer { return observer }}})
	if !maps.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
