package behaviour_test

import (
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateequal/emptinesstest"
	"example.com/operator/behaviour/templateequal/freshupdate"
	"example.com/operator/behaviour/templateequal/plainannotations"
)

func TestKeeps_plainannotations(t *testing.T) {
	rig.FollowsWidget(t, func(c client.Client) reconcile.Reconciler { return &plainannotations.Reconciler{Client: c} })
}

func TestCures_plainannotations(t *testing.T) {
	rig.SharesTemplate(t, func(c client.Client) reconcile.Reconciler { return &plainannotations.Reconciler{Client: c} })
}

func TestKeeps_emptinesstest(t *testing.T) {
	c := rig.New(t, rig.Deployment(nil))
	r := &emptinesstest.Reconciler{Client: c.Client}
	rig.Equal(t, "delay with no annotation", c.MustPass(r).RequeueAfter, time.Minute)
	c.Annotate("injector", "sidecar.acme.test/revision", "7")
	rig.Equal(t, "delay with an annotation", c.MustPass(r).RequeueAfter, 0)
}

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
