package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/plainreturnedspec"
)

func TestKeeps_plainreturnedspec(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Image("")))
	r := &plainreturnedspec.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
	c.Quiet(r)

	rig.Edit(c, "user", rig.Image(""))
	c.Once(func(client.Object) error {
		rig.Edit(c, "user", rig.Image("app:mine"))
		return nil
	})
	c.Drain(r)
	rig.Equal(t, "the image that a user set meanwhile", c.Widget().Spec.Image, "app:mine")
}

func TestCures_plainreturnedspec(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Image("")))
	survived := c.Compete()
	c.Settle(&plainreturnedspec.Reconciler{Client: c.Client})
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
	survived(t)
}
