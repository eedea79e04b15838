package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/plainselfcopy"
)

func TestKeeps_plainselfcopy(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Drain(&plainselfcopy.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	rig.Equal(t, "label", c.Widget().Labels["example.com/state"], "ready")
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCures_plainselfcopy(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Settle(&plainselfcopy.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	rig.Equal(t, "label", c.Widget().Labels["example.com/state"], "ready")
}
