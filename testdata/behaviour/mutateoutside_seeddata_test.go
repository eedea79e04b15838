package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/mutateoutside/seeddata"
	"example.com/operator/behaviour/rig"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_seeddata(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &seeddata.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Edit(c, "workload", func(state *corev1.ConfigMap) { state.Data["offset"] = "512" })
	c.Settle(r)
	rig.Equal(t, "offset", rig.Get[corev1.ConfigMap](c).Data["offset"], "512")
}
