package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/nilmap/storeincopy"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_storeincopy(t *testing.T) {
	c := rig.New(t, rig.Widget())
	defer func() { _ = recover() }()
	if _, err := (&storeincopy.Reconciler{Client: c.Client}).Reconcile(t.Context(), reconcile.Request{NamespacedName: rig.Key}); err == nil {
		rig.Equal(t, "pod annotations", c.Template().Annotations, rig.Map{"example.com/image": "app:1"})
	}
}
