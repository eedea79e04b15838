package behaviour_test

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/aliaslater"
)

func TestKeeps_aliaslater(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.PodAnnotations(rig.One())))
	r := &aliaslater.Reconciler{Client: c.Client}
	c.MustPass(r)
	rig.Edit(c, "user", func(w *widgetv1.Widget) { w.Spec.Image, w.Spec.Env = "app:2", rig.Map{"cause": "app:2"} })
	c.MustPass(r)
	rig.Equal(t, "the cause", rig.Get[appsv1.Deployment](c).Annotations["cause"], "app:2")
}
