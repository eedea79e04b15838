package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/flattenedtwice"
)

func startFlattenedtwice(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget())
	o.Reconciler = &flattenedtwice.Reconciler{Client: o.Client}
	return o
}

func TestKeeps_flattenedtwice(t *testing.T) {
	o := startFlattenedtwice(t)
	o.FailNext(rig.ErrUnavailable)
	o.Shows(rig.Symptoms{Returned: "marking the widget: saving the status: try again later"})
	o.ReportsEndlessConflict()
	o.FinishesQuietly()
	rig.Equal(t, "phase", o.Widget().Status.Phase, "Ready")
}

func TestCures_flattenedtwice(t *testing.T) {
	o := startFlattenedtwice(t)
	o.LosesOneRaceQuietly()
	rig.Equal(t, "phase", o.Widget().Status.Phase, "Ready")
}
