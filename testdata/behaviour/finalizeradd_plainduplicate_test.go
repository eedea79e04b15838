package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/finalizeradd/plainduplicate"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_plainduplicate(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Finalizers("acme.test/hold")))
	c.MustPass(&plainduplicate.Reconciler{Client: c.Client})
	rig.Equal(t, "finalizers", c.Widget().Finalizers, []string{"acme.test/hold", "example.com/cleanup"})
}

func TestCures_plainduplicate(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plainduplicate.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Equal(t, "finalizers", c.Widget().Finalizers, []string{"example.com/cleanup"})
	c.Quiet(r)
}
