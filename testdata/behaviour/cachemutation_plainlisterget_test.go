package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/cachemutation/plainlisterget"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_plainlisterget(t *testing.T) {
	c := rig.New(t, rig.Pod())
	r := &plainlisterget.Reconciler{Pods: c.Lister(), Kube: c.Clientset()}
	c.Settle(r)
	rig.Equal(t, "labels", rig.Get[corev1.Pod](c).Labels, rig.Map{"app": rig.Key.Name, "role": "leader"})
	c.Quiet(r)
}

func TestCures_plainlisterget(t *testing.T) {
	c := rig.New(t, rig.Pod())
	cached := c.Cached(t)
	c.Once(func(client.Object) error { return rig.ErrUnavailable })
	c.Drain(&plainlisterget.Reconciler{Pods: c.Lister(), Kube: c.Clientset()})
	rig.Equal(t, "role in the cache's old pod", cached.Labels["role"], "")
	rig.Equal(t, "role after a failed write", rig.Get[corev1.Pod](c).Labels["role"], "leader")
}
