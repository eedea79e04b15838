package races_test

import (
	"fmt"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/operator/races/maporder"
	"example.com/operator/races/ownmetadata"
)

// envtest runs no controllers, so the test writes the revision back as the deployment controller would.
func TestCuresFightWithDeploymentController(t *testing.T) {
	w := newIdleWorkload(t, func(*ctrl.Options) {})
	w.r = &ownmetadata.Reconciler{Client: w.op.client}
	w.settle()
	w.expectPeace(func() {
		w.edit(w.deployment(), `{"metadata":{"annotations":{"deployment.kubernetes.io/revision":"1"}}}`)
	})
	if got := w.deployment().Annotations; got[kept] == "" {
		t.Errorf("the Deployment has %v", got)
	}
}

func TestCuresPodsRollingAtRandom(t *testing.T) {
	// With this many, two passes do not take the same order by luck.
	const variables = 40
	w := newIdleWorkload(t, func(*ctrl.Options) {})
	w.r = &maporder.Reconciler{Client: w.op.client}
	for i := range variables {
		w.edit(w.widget(), `{"spec":{"env":`+entry(fmt.Sprint("KEY", i), "1")+`}}`)
	}
	w.settle()
	if writes := w.rounds(5, func() {}); writes != 0 {
		t.Errorf("%d writes at steady state", writes)
	}
	if env := w.deployment().Spec.Template.Spec.Containers[0].Env; len(env) < variables {
		t.Errorf("the container has %v", env)
	}
}
