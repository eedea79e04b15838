package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/refreshnil"
)

func TestKeeps_refreshnil(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Drain(&refreshnil.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
}
