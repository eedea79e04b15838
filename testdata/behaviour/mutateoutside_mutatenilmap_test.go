package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/mutateoutside/mutatenilmap"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_mutatenilmap(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Env(rig.Map{"MODE": "fast"})))
	c.Settle(&mutatenilmap.Reconciler{Client: c.Client})
	rig.Equal(t, "data", rig.Get[corev1.ConfigMap](c).Data, rig.Map{"MODE": "fast"})
}
