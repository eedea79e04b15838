package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/loggedinhelper"
)

func startLoggedinhelper(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget())
	o.Reconciler = &loggedinhelper.Reconciler{Client: o.Client}
	return o
}

func TestKeeps_loggedinhelper(t *testing.T) {
	o := startLoggedinhelper(t)
	rig.Edit(o.Cluster, "user", rig.Image(""))
	o.Shows(rig.Symptoms{
		Returned: "no image",
		Logged:   []string{"the widget is invalid: no image"},
	})
	rig.Edit(o.Cluster, "user", rig.Image("app:1"))
	o.FailNext(rig.ErrUnavailable)
	o.Shows(rig.Symptoms{
		Returned: "try again later",
		Logged:   []string{"cannot save the status: try again later"},
	})
	o.ReportsEndlessConflict()
	o.FinishesQuietly()
	rig.Equal(t, "phase", o.Widget().Status.Phase, "Ready")
}

func TestCures_loggedinhelper(t *testing.T) {
	o := startLoggedinhelper(t)
	o.LosesOneRaceQuietly()
	rig.Equal(t, "phase", o.Widget().Status.Phase, "Ready")
}
