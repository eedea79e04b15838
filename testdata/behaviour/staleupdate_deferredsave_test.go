package behaviour_test

import (
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/deferredsave"
)

func startDeferredsave(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget())
	o.Reconciler = &deferredsave.Reconciler{Client: o.Client}
	return o
}

func TestKeeps_deferredsave(t *testing.T) {
	o := startDeferredsave(t)
	rig.Edit(o.Cluster, "user", rig.Image(""))
	o.FailNext(rig.ErrUnavailable)
	o.Shows(rig.Symptoms{Returned: "no image\ntry again later"})
	o.Compete()
	rig.Equal(t, "the pass's own error is returned beside a Conflict", strings.Contains(o.Step().Returned, "no image"), true)

	rig.Edit(o.Cluster, "user", rig.Image("app:1"))
	o.FailNext(rig.ErrUnavailable)
	o.Shows(rig.Symptoms{
		Result: reconcile.Result{RequeueAfter: time.Second},
		Logged: []string{"cannot save the status: try again later"},
	})
	o.ReportsEndlessConflict()
	o.FinishesQuietly()
	rig.Equal(t, "phase", o.Widget().Status.Phase, "Ready")
}

func TestCures_deferredsave(t *testing.T) {
	o := startDeferredsave(t)
	o.LosesOneRaceQuietly()
	rig.Equal(t, "phase", o.Widget().Status.Phase, "Ready")
}
