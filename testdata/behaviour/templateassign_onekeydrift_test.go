package behaviour_test

import (
	"testing"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/onekeydrift"
)

func TestKeeps_onekeydrift(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.PodAnnotations(rig.Both())))
	r := &onekeydrift.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Edit(c, "user", rig.Image("app:2"))
	c.Settle(r)
	rig.Edit(c, "user", func(w *widgetv1.Widget) { w.Spec.Image, w.Spec.Template.Annotations = "app:3", rig.One() })
	c.Settle(r)
	c.Annotate("kubectl-edit", "sidecar.example.com/inject", "true")
	rig.Edit(c, "user", rig.Env(rig.Map{"MODE": "fast"}))
	c.Settle(r)
	rig.Equal(t, "observed generation", c.Widget().Status.ObservedGeneration, c.Widget().Generation)
}
