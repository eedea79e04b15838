package behaviour_test

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/stalepatch"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_stalepatch(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.PodAnnotations(rig.One())))
	lagging := &rig.Cache{Client: c.Client}
	r := &stalepatch.Reconciler{Client: lagging}
	c.Settle(r)
	lagging.Hold(rig.Get[appsv1.Deployment](c))
	rig.Edit(c, "user", rig.PodAnnotations(rig.Both()))
	c.MustPass(r)
	last := rig.Map{"example.com/tier": "silver"}
	rig.Edit(c, "user", rig.PodAnnotations(last))
	_, _ = c.Pass(r)
	lagging.CatchUp()
	c.Settle(r)
	rig.Equal(t, "pod annotations", c.Template().Annotations, last)
}
