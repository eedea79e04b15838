package engine_test

import (
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rules"
	"github.com/reconcilelint/reconcilelint/internal/testmodule/snippet"
)

type observe func(flow.Event)

func (o observe) Observe(event flow.Event) { o(event) }

func surveyOf(o observe) *engine.Survey {
	return &engine.Survey{New: func() flow.Observer { return o }}
}

func TestGuardsHaveThreeAnswers(t *testing.T) {
	for before, want := range map[string]model.Answer{
		"": model.No,
		"if widget.DeletionTimestamp != nil { return nil }":                                    model.Yes,
		"gone := !widget.GetDeletionTimestamp().IsZero(); if gone { return nil }":              model.Yes,
		"if widget.DeletionTimestamp != nil && widget.Generation > 1 { return nil }":           model.No,
		"if widget.DeletionTimestamp != nil { widget.Status.Phase = \"going\" }":               model.No,
		"if r.unseen(widget, nil) { return nil }":                                              model.Unknown,
		"if func() bool { return widget.DeletionTimestamp.IsZero() }() {} else { return nil }": model.Yes,
	} {
		var got []model.Answer
		snippet.Chain(t, before+"\n"+write).Analyze(driver.Options{Survey: surveyOf(func(event flow.Event) {
			if e, ok := event.(*flow.Writing); ok {
				answer, _ := e.Holds(flow.NotDeleting(e.Judged.Read))
				got = append(got, answer)
			}
		})})
		if len(got) != 1 || got[0] != want {
			t.Errorf("after %q, not being deleted is %v, want %v", before, got, want)
		}
	}
}

func TestFates(t *testing.T) {
	const update = "err := r.Update(ctx, widget)\n"
	for body, want := range map[string]model.Outcome{
		update + "return fmt.Errorf(\"saving: %w\", err)":                                          model.Returned,
		update + "_ = err\nreturn nil":                                                             model.Dropped,
		update + "if apierrors.IsConflict(err) { return r.step0(ctx, widget) }\nreturn err":        model.Handled,
		update + "if r.unseen(nil, err) { return nil }\nreturn nil":                                model.Unresolved,
		"var all error\nfor range 3 { all = errors.Join(all, r.Update(ctx, widget)) }\nreturn all": model.Returned,
	} {
		writes := snippet.Chain(t, body).Analyze(driver.Options{}).Engine.Writes
		if len(writes) != 1 || writes[0].Fate.Outcome != want || writes[0].Retry != nil {
			t.Errorf("%q gives %d writes, the first %+v; want it %v", body, len(writes), writes[0], want)
		}
	}
}

// A loop through items, such as a work queue's, does not hide a retry within it.
func TestRetryWithinALoop(t *testing.T) {
	writes := snippet.Chain(t,
		"for range widget.Labels { if err := NEXT; err != nil { return err } }\nreturn nil",
		"for { if err := r.Update(ctx, widget); !apierrors.IsConflict(err) { return err } }",
	).Analyze(driver.Options{}).Engine.Writes
	if len(writes) != 1 || writes[0].Retry == nil || !writes[0].Retry.SameVersion {
		t.Errorf("got %d writes, the first %+v; want a retry with the same version", len(writes), writes[0])
	}
}

func TestAPanicLosesOneRule(t *testing.T) {
	project := snippet.Chain(t, write)
	for name, faulty := range map[string]*rule.Rule{
		"observer": {Name: "faulty", Survey: surveyOf(func(flow.Event) { panic("oops") }), Check: func(*rule.Pass) {}},
		"check":    {Name: "faulty", Check: func(*rule.Pass) { panic("oops") }},
	} {
		outcome := project.Analyze(driver.Options{Rules: append([]*rule.Rule{faulty}, rules.All()...)})
		if len(outcome.Findings) != 1 || len(outcome.Failures) != 1 ||
			outcome.Failures[0].Package != "the rule faulty" || !strings.Contains(outcome.Failures[0].Causes[0], "oops") {
			t.Errorf("a panic in the %s gives %d findings and %v", name, len(outcome.Findings), outcome.Failures)
		}
	}
}
