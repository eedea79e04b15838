package behaviour_test

import (
	"testing"
	"time"

	"example.com/operator/behaviour/finalizeradd/stalepatches"
	"example.com/operator/behaviour/rig"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_stalepatches(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Finalizers("example.com/cleanup")))
	lagging := &rig.Cache{Client: c.Client}
	lagging.Hold(c.Widget())
	done := c.Widget()
	done.Status.Phase = "Done"
	rig.Must(t, c.Server().Status().Update(t.Context(), done))
	c.Within(200*time.Millisecond, &stalepatches.Reconciler{Client: lagging})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Done")
}
