package behaviour_test

import (
	"testing"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/mergebehindblindcompare"
)

func TestKeeps_mergebehindblindcompare(t *testing.T) {
	d := rig.Deployment(rig.One())
	c := rig.New(t, d, rig.Widget(func(w *widgetv1.Widget) { w.Spec.Template = *d.Spec.Template.DeepCopy() }))
	r := &mergebehindblindcompare.Reconciler{Client: c.Client}
	c.Settle(r)
	c.Annotate("kubectl-rollout", rig.RestartedAt, "noon")
	c.Settle(r)
	c.Quiet(r)
}
