package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/finalizeradd/stepsave"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_stepsave(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Finalizers("example.com/cleanup")))
	c.MustPass(&stepsave.Reconciler{Client: c.Client})
	rig.Equal(t, "label", c.Widget().Labels["managed"], "true")
}
