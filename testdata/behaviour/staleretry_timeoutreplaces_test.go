package behaviour_test

import (
	"testing"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleretry/timeoutreplaces"
)

func startTimeoutreplaces(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget(func(w *widgetv1.Widget) { w.Spec.Replicas = 0 }))
	o.Reconciler = &timeoutreplaces.Reconciler{Client: o.Client}
	return o
}

func TestKeeps_timeoutreplaces(t *testing.T) {
	o := startTimeoutreplaces(t)
	o.FailNext(rig.ErrUnavailable)
	o.Shows(rig.Symptoms{Returned: "try again later"})
	o.ReportsEndlessConflict()
	o.FinishesQuietly()
	rig.Equal(t, "replicas", o.Widget().Spec.Replicas, 1)
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCures_timeoutreplaces(t *testing.T) {
	o := startTimeoutreplaces(t)
	o.LosesOneRaceQuietly()
	rig.Equal(t, "replicas", o.Widget().Spec.Replicas, 1)
}
