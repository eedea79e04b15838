package behaviour_test

import (
	"testing"
	"time"

	"example.com/operator/behaviour/finalizeradd/stalebarrier"
	"example.com/operator/behaviour/rig"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_stalebarrier(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Finalizers("example.com/cleanup")))
	lagging := &rig.Cache{Client: c.Client}
	r := &stalebarrier.Reconciler{Client: lagging}
	lagging.Hold(c.Widget())
	c.MustPass(r)
	// The pod's event brings a pass while the cache is still 200 ms behind.
	c.Within(200*time.Millisecond, r)
	lagging.CatchUp()
	c.Settle(r)
	rig.Equal(t, "pods", len(c.StoredPods()), 1)
}
