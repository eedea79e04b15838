package behaviour_test

import (
	"testing"
	"time"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/createdbefore"
)

func TestKeeps_createdbefore(t *testing.T) {
	c := rig.New(t, rig.Widget())
	lagging := &rig.Cache{Client: c.Client}
	r := &createdbefore.Reconciler{Client: lagging}
	lagging.Hold(c.Widget())
	c.MustPass(r)
	// The pod's event brings a pass while the cache is still 200 ms behind.
	c.Within(200*time.Millisecond, r)
	lagging.CatchUp()
	c.Settle(r)
	if pods := len(c.StoredPods()); pods > 2 {
		t.Errorf("pods: got %d, want at most 2", pods)
	}
}
