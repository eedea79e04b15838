package behaviour_test

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/maporder/sorteddeleted"
	"example.com/operator/behaviour/rig"
)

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
