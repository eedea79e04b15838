package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/cachemutation/plainlisterlist"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_plainlisterlist(t *testing.T) {
	second := rig.Pod()
	second.Name = "second"
	c := rig.New(t, rig.Pod(), second)
	r := &plainlisterlist.Reconciler{Pods: c.Lister(), Kube: c.Clientset()}
	c.Settle(r)
	var pods corev1.PodList
	rig.Must(t, c.As("user").List(t.Context(), &pods, client.MatchingLabels{"group": rig.Key.Name}))
	rig.Equal(t, "labelled pods", len(pods.Items), 2)
	c.Quiet(r)
}

func TestCures_plainlisterlist(t *testing.T) {
	c := rig.New(t, rig.Pod())
	cached := c.Cached(t)
	c.Once(func(client.Object) error { return rig.ErrUnavailable })
	c.Drain(&plainlisterlist.Reconciler{Pods: c.Lister(), Kube: c.Clientset()})
	rig.Equal(t, "group in the cache's old pod", cached.Labels["group"], "")
	rig.Equal(t, "group after a failed write", rig.Get[corev1.Pod](c).Labels["group"], rig.Key.Name)
}
