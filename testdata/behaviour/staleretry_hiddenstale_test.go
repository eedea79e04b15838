package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleretry/hiddenstale"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_hiddenstale(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Once(func(client.Object) error {
		done := c.Widget()
		done.Status.Phase = "Done"
		return c.As("worker").Status().Update(t.Context(), done)
	})
	c.Drain(&hiddenstale.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Done")
}
