package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/finalizeradd/plaindeleting"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_plaindeleting(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plaindeleting.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Equal(t, "finalizers", c.Widget().Finalizers, []string{"example.com/cleanup"})
	rig.Equal(t, "the ConfigMap exists", rig.Exists[corev1.ConfigMap](c), true)
	rig.Delete[widgetv1.Widget](c)
	c.Settle(r)
	rig.Equal(t, "the ConfigMap exists after the deletion", rig.Exists[corev1.ConfigMap](c), false)
	rig.Equal(t, "the widget exists after the deletion", rig.Exists[widgetv1.Widget](c), false)
}

func TestCures_plaindeleting(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Finalizers("acme.test/hold")))
	rig.Delete[widgetv1.Widget](c)
	c.Settle(&plaindeleting.Reconciler{Client: c.Client})
	rig.Equal(t, "a ConfigMap was created", rig.Exists[corev1.ConfigMap](c), false)
	rig.Equal(t, "finalizers", c.Widget().Finalizers, []string{"acme.test/hold"})
}
