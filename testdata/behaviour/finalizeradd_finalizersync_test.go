package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/finalizeradd/finalizersync"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_finalizersync(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &finalizersync.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Delete[corev1.ConfigMap](c)
	c.Settle(r)
	rig.Equal(t, "the ConfigMap exists", rig.Exists[corev1.ConfigMap](c), true)
}
