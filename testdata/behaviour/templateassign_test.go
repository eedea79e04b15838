package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/droppedduringupgrade"
	"example.com/operator/behaviour/templateassign/mergealias"
	"example.com/operator/behaviour/templateassign/mergebehindblindcompare"
	"example.com/operator/behaviour/templateassign/mergenilmap"
	"example.com/operator/behaviour/templateassign/ownannotationsafter"
	"example.com/operator/behaviour/templateassign/plainupsert"
)

func TestKeeps_plainupsert(t *testing.T) {
	rig.FollowsWidget(t, func(c client.Client) reconcile.Reconciler { return &plainupsert.Reconciler{Client: c} })
}

func TestCures_plainupsert(t *testing.T) {
	rig.SharesTemplate(t, func(c client.Client) reconcile.Reconciler { return &plainupsert.Reconciler{Client: c} })
}

func TestKeeps_droppedduringupgrade(t *testing.T) {
	c := rig.Inherited(t)
	rig.Edit(c, "user", rig.PodAnnotations(rig.One()))
	c.Settle(&droppedduringupgrade.Reconciler{Client: c.Client})
	rig.Equal(t, "pod annotations", c.Template().Annotations, rig.One())
}

func TestKeeps_mergealias(t *testing.T) {
	c := rig.New(t, rig.Deployment(nil))
	c.Settle(&mergealias.Reconciler{Client: c.Client})
	rig.Equal(t, "pod annotations", c.Template().Annotations, rig.Map{"example.com/tier": "gold", "example.com/config": rig.Key.Name})
}

func TestKeeps_mergebehindblindcompare(t *testing.T) {
	d := rig.Deployment(rig.One())
	c := rig.New(t, d, rig.Widget(func(w *widgetv1.Widget) { w.Spec.Template = *d.Spec.Template.DeepCopy() }))
	r := &mergebehindblindcompare.Reconciler{Client: c.Client}
	c.Settle(r)
	c.Annotate("kubectl-rollout", rig.RestartedAt, "noon")
	c.Settle(r)
	c.Quiet(r)
}

func TestKeeps_mergenilmap(t *testing.T) {
	c := rig.New(t, rig.Deployment(nil))
	c.Settle(&mergenilmap.Reconciler{Client: c.Client})
	rig.Equal(t, "pod annotations", c.Template().Annotations, rig.Map{"example.com/config": rig.Key.Name})
}

func TestKeeps_ownannotationsafter(t *testing.T) {
	rig.EachOrigin(t, func(c client.Client) reconcile.Reconciler { return &ownannotationsafter.Reconciler{Client: c} },
		func(t *testing.T, c *rig.Cluster, r reconcile.Reconciler) {
			rig.Edit(c, "user", rig.Image("app:2"))
			c.Settle(r)
			rig.Edit(c, "user", rig.PodAnnotations(rig.One()))
			c.Settle(r)
			rig.Equal(t, "pod annotations", c.Template().Annotations, rig.One())
			c.Quiet(r)
		})
}
