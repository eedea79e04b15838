package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/emptypatch/plainsameobject"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_plainsameobject(t *testing.T) {
	c := rig.New(t, rig.Widget())
	survived := c.Compete()
	c.Settle(&plainsameobject.Reconciler{Client: c.Client})
	survived(t)
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCures_plainsameobject(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Settle(&plainsameobject.Reconciler{Client: c.Client})
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
}
