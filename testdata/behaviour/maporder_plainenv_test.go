package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/maporder/plainenv"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_plainenv(t *testing.T) {
	env := rig.Numbered(30)
	c := rig.New(t, rig.Widget(rig.Env(env)), rig.Deployment(nil))
	c.MustPass(&plainenv.Reconciler{Client: c.Client})
	got, vars := rig.Map{}, c.Template().Spec.Containers[0].Env
	for _, v := range vars {
		got[v.Name] = v.Value
	}
	rig.Equal(t, "variables", got, env)
	rig.Equal(t, "number of variables", len(vars), len(env))
}

func TestCures_plainenv(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Env(rig.Numbered(30))), rig.Deployment(nil))
	r := &plainenv.Reconciler{Client: c.Client}
	c.Settle(r)
	c.Quiet(r)
}
