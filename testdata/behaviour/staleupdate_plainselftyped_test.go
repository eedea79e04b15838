package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/plainselftyped"
)

func TestKeeps_plainselftyped(t *testing.T) {
	c := rig.New(t, rig.Pod())
	cached := c.Cached(t)
	before := cached.DeepCopy()
	c.Drain(&plainselftyped.Reconciler{Pods: c.Lister(), Kube: c.Clientset()})
	rig.Equal(t, "role", rig.Get[corev1.Pod](c).Labels["role"], "leader")
	rig.Equal(t, "message", rig.Get[corev1.Pod](c).Status.Message, "elected")
	rig.Equal(t, "the cache's pod", cached, before)
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCures_plainselftyped(t *testing.T) {
	c := rig.New(t, rig.Pod())
	c.Settle(&plainselftyped.Reconciler{Pods: c.Lister(), Kube: c.Clientset()})
	rig.Equal(t, "role", rig.Get[corev1.Pod](c).Labels["role"], "leader")
	rig.Equal(t, "message", rig.Get[corev1.Pod](c).Status.Message, "elected")
}
