package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleretry/stalephase"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_stalephase(t *testing.T) {
	c := rig.New(t, rig.Widget())
	lagging := &rig.Cache{Client: c.Client}
	r := &stalephase.Reconciler{Client: lagging, APIReader: c.Client}
	lagging.Hold(c.Widget())
	done := c.Widget()
	done.Status.Phase = "Done"
	rig.Must(t, c.As("worker").Status().Update(t.Context(), done))
	_, _ = c.Pass(r)
	lagging.CatchUp()
	c.Settle(r)
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Done")
}
