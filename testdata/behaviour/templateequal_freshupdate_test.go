package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateequal/freshupdate"
)

func TestKeeps_freshupdate(t *testing.T) {
	rig.EachOrigin(t, func(c client.Client) reconcile.Reconciler { return &freshupdate.Reconciler{Client: c} },
		func(t *testing.T, c *rig.Cluster, r reconcile.Reconciler) {
			rig.Edit(c, "user", rig.Image("app:2"))
			c.Settle(r)
			rig.Edit(c, "user", rig.PodAnnotations(rig.One()))
			c.Settle(r)
			rig.Equal(t, "pod annotations", c.Template().Annotations, rig.One())
			c.Quiet(r)
		})
}
