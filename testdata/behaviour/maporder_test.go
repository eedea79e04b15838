package behaviour_test

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/maporder/plainargs"
	"example.com/operator/behaviour/maporder/plainenv"
	"example.com/operator/behaviour/maporder/sorteddeleted"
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

func TestKeeps_sorteddeleted(t *testing.T) {
	env := rig.Map{"TOKEN": "inline", "TOKEN_FILE": "token.txt"}
	c := rig.New(t, rig.Widget(rig.Env(env)), rig.Deployment(nil))
	c.MustPass(&sorteddeleted.Reconciler{Client: c.Client})
	vars := c.Template().Spec.Containers[0].Env
	rig.Equal(t, "TOKEN is set", slices.Contains(vars, corev1.EnvVar{Name: "TOKEN", Value: "inline"}), true)
	for _, v := range vars {
		rig.Equal(t, v.Name, v.Value, env[v.Name])
	}
}
