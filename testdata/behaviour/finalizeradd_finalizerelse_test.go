package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/finalizeradd/finalizerelse"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_finalizerelse(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Finalizers("example.com/cleanup")))
	c.Settle(&finalizerelse.Reconciler{Client: c.Client})
	rig.Equal(t, "the ConfigMap exists", rig.Exists[corev1.ConfigMap](c), true)
}
