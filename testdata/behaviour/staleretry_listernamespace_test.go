package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleretry/listernamespace"
)

func TestKeeps_listernamespace(t *testing.T) {
	c := rig.New(t, rig.Pod())
	c.Settle(&listernamespace.Reconciler{Pods: c.Lister(), Kube: c.Clientset()})
	rig.Equal(t, "role", rig.Get[corev1.Pod](c).Labels["role"], "leader")
}
