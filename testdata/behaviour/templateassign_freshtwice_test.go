package behaviour_test

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/freshtwice"
)

func startFreshtwice(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget(rig.PodAnnotations(rig.Both())))
	o.Reconciler = &freshtwice.Reconciler{Client: o.Client}
	d := rig.Deployment(rig.Both())
	d.Spec.Replicas = new(int32(1))
	rig.Must(t, o.Client.Create(t.Context(), d))
	return o
}

func TestKeeps_freshtwice(t *testing.T) {
	o := startFreshtwice(t)
	o.Quiet(o.Reconciler)
	rig.Edit(o.Cluster, "user", func(w *widgetv1.Widget) { w.Spec.Image, w.Spec.Replicas = "app:2", 2 })
	o.FailNext(rig.ErrUnavailable)
	o.Shows(rig.Symptoms{Returned: "try again later"})
	o.FinishesQuietly()
	rig.Edit(o.Cluster, "user", func(w *widgetv1.Widget) {
		w.Spec.Image, w.Spec.Replicas, w.Spec.Template.Annotations = "app:3", 3, rig.One()
	})
	o.FinishesQuietly()
	rig.Equal(t, "image", o.Template().Spec.Containers[0].Image, "app:3")
	rig.Equal(t, "replicas", *rig.Get[appsv1.Deployment](o.Cluster).Spec.Replicas, 3)
	rig.Equal(t, "pod annotations after one was dropped", o.Template().Annotations, rig.One())
	o.Quiet(o.Reconciler)
}

func TestCures_freshtwice(t *testing.T) {
	o := startFreshtwice(t)
	o.Annotate("kubectl-rollout", rig.RestartedAt, "noon")
	for _, image := range []string{"app:2", "app:3", "app:4"} {
		rig.Edit(o.Cluster, "user", func(w *widgetv1.Widget) { w.Spec.Image, w.Spec.Replicas = image, w.Spec.Replicas+1 })
		o.FinishesQuietly()
		rig.Equal(t, "image", o.Template().Spec.Containers[0].Image, image)
		rig.Equal(t, "restartedAt after the change to "+image, o.Template().Annotations[rig.RestartedAt], "noon")
	}
	o.Quiet(o.Reconciler)
}
