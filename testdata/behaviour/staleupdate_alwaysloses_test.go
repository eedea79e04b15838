package behaviour_test

import (
	"testing"
	"time"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/alwaysloses"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_alwaysloses(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &alwaysloses.Reconciler{Client: c.Client}
	c.Within(50*time.Second, r)
	rig.Equal(t, "at most one heartbeat and one status write in the first minute", c.Writes.Load() <= 2, true)
	rig.Equal(t, "the next poll", c.MustPass(r).RequeueAfter, time.Minute)
}
