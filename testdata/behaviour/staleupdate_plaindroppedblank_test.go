package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/plaindroppedblank"
)

func TestKeeps_plaindroppedblank(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plaindroppedblank.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	c.Quiet(r)
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCures_plaindroppedblank(t *testing.T) {
	c := rig.New(t, rig.Widget())
	survived := c.Compete()
	c.Settle(&plaindroppedblank.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	survived(t)
}
