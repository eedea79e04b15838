package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/plaindeadguard"
)

func TestKeeps_plaindeadguard(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plaindeadguard.Reconciler{Client: c.Client}
	c.Once(func(client.Object) error { return rig.ErrUnavailable })
	c.MustPass(r)
	c.Settle(r)
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
}

// The spec changes under the write, so returning the Conflict counts as a cure here.
// Unsafe fixes only: the cure makes the code do something new.
func TestCures_plaindeadguard(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Once(func(client.Object) error {
		rig.Edit(c, "user", rig.Image("app:2"))
		return nil
	})
	c.Drain(&plaindeadguard.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:2")
}
