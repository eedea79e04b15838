package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/finalizeradd/plaineverypass"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_plaineverypass(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plaineverypass.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Equal(t, "finalizers", c.Widget().Finalizers, []string{"example.com/cleanup"})
	rig.Delete[corev1.ConfigMap](c)
	c.Settle(r)
	rig.Equal(t, "the ConfigMap exists", rig.Exists[corev1.ConfigMap](c), true)
}

func TestCures_plaineverypass(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plaineverypass.Reconciler{Client: c.Client}
	c.Settle(r)
	c.Quiet(r)
}
