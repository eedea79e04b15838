package behaviour_test

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/phasefirst"
)

func startPhasefirst(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget(), rig.Deployment(nil))
	o.Reconciler = &phasefirst.Reconciler{Client: o.Client}
	return o
}

func TestKeeps_phasefirst(t *testing.T) {
	o := startPhasefirst(t)
	rig.CompeteFor[appsv1.Deployment](o.Cluster)
	if shown := o.Finish(); !rig.Get[appsv1.Deployment](o.Cluster).Spec.Paused && len(shown.Logged) == 0 && shown.Returned == "" {
		t.Error("the write is lost, and nothing says so")
	}
}
