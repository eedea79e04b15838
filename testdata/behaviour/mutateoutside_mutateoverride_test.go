package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/mutateoutside/mutateoverride"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_mutateoverride(t *testing.T) {
	for internal, want := range map[string]corev1.ServiceType{"true": corev1.ServiceTypeClusterIP, "false": corev1.ServiceTypeLoadBalancer} {
		c := rig.New(t, rig.Widget(rig.Env(rig.Map{"internal": internal})))
		c.Settle(&mutateoverride.Reconciler{Client: c.Client})
		rig.Equal(t, "type", rig.Get[corev1.Service](c).Spec.Type, want)
	}
}
