package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/lostchange/rereadinloop"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_rereadinloop(t *testing.T) {
	o := rig.Observe(t, rig.Widget())
	o.Reconciler = &rereadinloop.Reconciler{Client: o.Behind()}
	o.FailNext(rig.ErrUnavailable)
	o.Shows(rig.Symptoms{Returned: "try again later"})

	newer := o.Widget()
	newer.Status.Ready = 1
	rig.Must(t, o.As("rival").Status().Update(t.Context(), newer))
	if s := o.Step(); s.Returned == "" && s.Result.IsZero() && o.Widget().Status.Phase != "Ready" {
		t.Error("the pass reported success, and the phase was not saved")
	}

	o.Reconciler = &rereadinloop.Reconciler{Client: o.Client}
	o.FinishesQuietly()
	rig.Equal(t, "phase", o.Widget().Status.Phase, "Ready")
	rig.Equal(t, "the competing status", o.Widget().Status.Ready, 1)
}
