package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/mutateoutside/mutatedeletes"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_mutatedeletes(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Env(rig.Map{"MODE": "fast"})))
	r := &mutatedeletes.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Equal(t, "data", rig.Get[corev1.ConfigMap](c).Data, rig.Map{"MODE": "fast"})
	rig.Edit(c, "user", rig.Env(nil))
	c.Settle(r)
	rig.Equal(t, "the ConfigMap exists", rig.Exists[corev1.ConfigMap](c), false)
}
