package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/emptypatch/patchnilbase"
	"example.com/operator/behaviour/emptypatch/plainlatecopy"
	"example.com/operator/behaviour/emptypatch/plainsameobject"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_plainlatecopy(t *testing.T) {
	c := rig.New(t, rig.Widget())
	survived := c.Compete()
	c.Settle(&plainlatecopy.Reconciler{Client: c.Client})
	survived(t)
}

func TestCures_plainlatecopy(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Settle(&plainlatecopy.Reconciler{Client: c.Client})
	rig.Equal(t, "status", c.Widget().Status, widgetv1.WidgetStatus{Phase: "Ready", Ready: 1})
}

func TestKeeps_plainsameobject(t *testing.T) {
	c := rig.New(t, rig.Widget())
	survived := c.Compete()
	c.Settle(&plainsameobject.Reconciler{Client: c.Client})
	survived(t)
}

func TestCures_plainsameobject(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Settle(&plainsameobject.Reconciler{Client: c.Client})
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
}

func TestKeeps_patchnilbase(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Once(func(client.Object) error {
		rig.Edit(c, "user", func(w *widgetv1.Widget) { w.Spec.Replicas = 5 })
		return nil
	})
	c.Settle(&patchnilbase.Reconciler{Client: c.Client})
	rig.Equal(t, "replicas", c.Widget().Spec.Replicas, 5)
}
