package behaviour_test

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/finalizergone"
)

func startFinalizergone(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget(rig.Finalizers("example.com/pause")), rig.Deployment(nil))
	o.Reconciler = &finalizergone.Reconciler{Client: o.Client}
	rig.Must(t, o.Server().Delete(t.Context(), o.Widget()))
	return o
}

func TestKeeps_finalizergone(t *testing.T) {
	o := startFinalizergone(t)
	o.Compete()
	if shown := o.Finish(); !rig.Get[appsv1.Deployment](o.Cluster).Spec.Paused && len(shown.Logged) == 0 && shown.Returned == "" {
		t.Error("the write is lost, and nothing says so")
	}
}
