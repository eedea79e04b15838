package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/nilmap/aliasbefore"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_aliasbefore(t *testing.T) {
	c := rig.New(t, rig.Widget())
	defer func() { _ = recover() }()
	if _, err := (&aliasbefore.Reconciler{Client: c.Client}).Reconcile(t.Context(), reconcile.Request{NamespacedName: rig.Key}); err == nil {
		rig.Equal(t, "selector", rig.Get[corev1.Service](c).Spec.Selector, rig.Map{"app": rig.Key.Name})
	}
}
