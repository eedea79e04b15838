package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/loggedatwrite"
)

func startLoggedatwrite(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget())
	o.Reconciler = &loggedatwrite.Reconciler{Client: o.Client}
	return o
}

func TestKeeps_loggedatwrite(t *testing.T) {
	o := startLoggedatwrite(t)
	o.FailNext(rig.ErrUnavailable)
	o.Shows(rig.Symptoms{
		Returned: "try again later",
		Logged:   []string{"cannot save the status: try again later phase=Ready"},
	})
	o.ReportsEndlessConflict()
	o.FinishesQuietly()
	rig.Equal(t, "phase", o.Widget().Status.Phase, "Ready")
}

func TestCures_loggedatwrite(t *testing.T) {
	o := startLoggedatwrite(t)
	o.LosesOneRaceQuietly()
	rig.Equal(t, "phase", o.Widget().Status.Phase, "Ready")
}
