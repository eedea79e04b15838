package behaviour_test

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/deletedkey"
)

func TestKeeps_deletedkey(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &deletedkey.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Edit(c, "user", func(w *widgetv1.Widget) { w.Spec.Template.Labels = rig.Map{"tier": "gold"} })
	c.Settle(r)
	rig.Edit(c, "kubectl-edit", func(d *appsv1.Deployment) { d.Spec.Template.Labels["example.com/trusted"] = "true" })
	c.Settle(r)
	rig.Equal(t, "pod labels", c.Template().Labels, rig.Map{"app": rig.Key.Name, "tier": "gold"})
}
