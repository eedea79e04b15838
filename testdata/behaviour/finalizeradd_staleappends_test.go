package behaviour_test

import (
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"example.com/operator/behaviour/finalizeradd/staleappends"
	"example.com/operator/behaviour/rig"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_staleappends(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Finalizers("example.com/cleanup")), rig.Deployment(nil))
	lagging := &rig.Cache{Client: c.Client}
	r := &staleappends.Reconciler{Client: lagging}
	lagging.Hold(c.Widget())
	c.MustPass(r)
	c.Within(200*time.Millisecond, r)
	rig.Equal(t, "changes to the deployment", rig.Get[appsv1.Deployment](c).Spec.MinReadySeconds, 1)
}
