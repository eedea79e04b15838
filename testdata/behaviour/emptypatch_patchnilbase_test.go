package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/emptypatch/patchnilbase"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_patchnilbase(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Once(func(client.Object) error {
		rig.Edit(c, "user", func(w *widgetv1.Widget) { w.Spec.Replicas = 5 })
		return nil
	})
	c.Settle(&patchnilbase.Reconciler{Client: c.Client})
	rig.Equal(t, "replicas", c.Widget().Spec.Replicas, 5)
}
