package behaviour_test

import (
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/phasemovedon"
)

func startPhasemovedon(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget(), rig.Deployment(nil))
	o.Reconciler = &phasemovedon.Reconciler{Client: o.Client}
	return o
}

func TestKeeps_phasemovedon(t *testing.T) {
	t.Run("conflict", func(t *testing.T) {
		o := startPhasemovedon(t)
		o.Compete()
		if logged := o.Finish().Logged; len(logged) == 0 && rig.Get[appsv1.Deployment](o.Cluster).Spec.Replicas == nil {
			t.Error("the deployment was never stopped, and no Error line says so")
		}
	})
	t.Run("failure", func(t *testing.T) {
		o := startPhasemovedon(t)
		o.FailNext(rig.ErrUnavailable)
		o.Shows(rig.Symptoms{
			Result: reconcile.Result{RequeueAfter: time.Minute},
			Logged: []string{"cannot stop the deployment: try again later"},
		})
	})
}
