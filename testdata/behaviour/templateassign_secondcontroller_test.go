package behaviour_test

import (
	"testing"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/secondcontroller"
)

func TestKeeps_secondcontroller(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.PodAnnotations(rig.Both())))
	r, pause := &secondcontroller.Reconciler{Client: c.Client}, &secondcontroller.PauseReconciler{Client: c.Client}
	c.Settle(r)
	rig.Edit(c, "user", rig.PodAnnotations(rig.One()))
	c.Settle(r)
	for _, replicas := range []int32{0, 1} {
		rig.Edit(c, "user", func(w *widgetv1.Widget) { w.Spec.Replicas = replicas })
		c.Settle(pause)
		c.Settle(r)
	}
	rig.Equal(t, "pod annotations after the pause", c.Template().Annotations, rig.One())
}
