package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleretry/plainnorereadoutside"
)

func TestKeeps_plainnorereadoutside(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Image("")))
	r := &plainnorereadoutside.Reconciler{Client: c.Client}
	survived := c.Compete()
	c.Drain(r)
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
	survived(t)
	c.Quiet(r)
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCures_plainnorereadoutside(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Image("")))
	survived := c.Compete()
	c.Settle(&plainnorereadoutside.Reconciler{Client: c.Client})
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
	survived(t)
}
