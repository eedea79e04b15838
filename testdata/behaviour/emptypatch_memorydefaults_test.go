package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/emptypatch/memorydefaults"
	"example.com/operator/behaviour/rig"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_memorydefaults(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Image("")))
	c.Settle(&memorydefaults.Reconciler{Client: c.Client})
	rig.Equal(t, "the Deployment's image", c.Template().Spec.Containers[0].Image, "app:stable")
	rig.Equal(t, "the widget's image", c.Widget().Spec.Image, "")
}
