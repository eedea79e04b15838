package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/droppedlock"
)

func TestKeeps_droppedlock(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &droppedlock.Reconciler{Client: c.Client}
	c.Contend()
	_, _ = c.Pass(r)
	c.BeforeWrite = nil
	c.Settle(r)
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
}
