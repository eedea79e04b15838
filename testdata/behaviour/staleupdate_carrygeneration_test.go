package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/carrygeneration"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_carrygeneration(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Image("app:latest")), rig.Deployment(nil))
	c.Drain(&carrygeneration.Reconciler{Client: c.Client})
	rig.Equal(t, "the Deployment's image", c.Template().Spec.Containers[0].Image, c.Widget().Spec.Image)
}
