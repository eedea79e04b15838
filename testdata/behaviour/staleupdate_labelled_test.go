package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/labelled"
)

func startLabelled(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget())
	o.Reconciler = &labelled.Reconciler{Client: o.Client}
	return o
}

func TestKeeps_labelled(t *testing.T) {
	o := startLabelled(t)
	o.ReportsEndlessConflict()
	o.FinishesQuietly()
}

func TestCures_labelled(t *testing.T) {
	o := startLabelled(t)
	o.LosesOneRaceQuietly()
	rig.Equal(t, "phase", o.Widget().Status.Phase, "Ready")
}
