package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/ownlogger"
)

func startOwnlogger(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget())
	o.Reconciler = &ownlogger.Reconciler{Client: o.Client, Log: o.Log}
	return o
}

func TestKeeps_ownlogger(t *testing.T) {
	o := startOwnlogger(t)
	o.ReportsEndlessConflict()
	o.FinishesQuietly()
}

func TestCures_ownlogger(t *testing.T) {
	o := startOwnlogger(t)
	o.LosesOneRaceQuietly()
	rig.Equal(t, "phase", o.Widget().Status.Phase, "Ready")
}
