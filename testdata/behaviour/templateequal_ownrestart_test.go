package behaviour_test

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateequal/ownrestart"
)

func TestKeeps_ownrestart(t *testing.T) {
	w, d := rig.Widget(), rig.Deployment(rig.Map{rig.RestartedAt: "noon"})
	w.Annotations = rig.Map{"example.com/restart": "noon"}
	// An earlier release had other arguments, which only a change of the widget is meant to roll out.
	d.Spec.Template.Spec.Containers[0].Args = []string{"--verbose"}
	c := rig.New(t, w, d)
	c.Settle(&ownrestart.Reconciler{Client: c.Client})
	rig.Equal(t, "the Deployment's generation", rig.Get[appsv1.Deployment](c).Generation, 1)
}
