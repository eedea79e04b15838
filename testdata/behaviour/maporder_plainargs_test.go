package behaviour_test

import (
	"slices"
	"testing"

	"example.com/operator/behaviour/maporder/plainargs"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_plainargs(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Env(rig.Map{"a": "1", "b": "", "c": "3"})), rig.Deployment(nil))
	c.MustPass(&plainargs.Reconciler{Client: c.Client})
	args := c.Template().Spec.Containers[0].Args
	slices.Sort(args[1:])
	rig.Equal(t, "arguments", args, []string{"serve", "--a=1", "--c=3"})
}

func TestCures_plainargs(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Env(rig.Numbered(30))), rig.Deployment(nil))
	r := &plainargs.Reconciler{Client: c.Client}
	c.Settle(r)
	c.Quiet(r)
}
