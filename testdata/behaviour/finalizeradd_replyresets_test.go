package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/finalizeradd/replyresets"
	"example.com/operator/behaviour/rig"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_replyresets(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Finalizers("example.com/cleanup")))
	c.MustPass(&replyresets.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
}
