package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/conflictbranch"
)

func startConflictbranch(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget())
	o.Reconciler = &conflictbranch.Reconciler{Client: o.Client}
	return o
}

func TestKeeps_conflictbranch(t *testing.T) {
	o := startConflictbranch(t)
	o.FailNext(rig.ErrUnavailable)
	o.Shows(rig.Symptoms{
		Returned: "try again later",
		Logged:   []string{"cannot save the status: try again later"},
	})
	o.ReportsEndlessConflict()
	o.FinishesQuietly()
	rig.Equal(t, "phase", o.Widget().Status.Phase, "Ready")
}

func TestCures_conflictbranch(t *testing.T) {
	o := startConflictbranch(t)
	o.LosesOneRaceQuietly()
	rig.Equal(t, "phase", o.Widget().Status.Phase, "Ready")
}
