package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleretry/plainnorereadstatus"
)

func TestKeeps_plainnorereadstatus(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plainnorereadstatus.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	c.Quiet(r)
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCures_plainnorereadstatus(t *testing.T) {
	c := rig.New(t, rig.Widget())
	survived := c.Compete()
	c.Settle(&plainnorereadstatus.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	survived(t)
}
