package behaviour_test

import (
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/finalizeradd/finalizerelse"
	"example.com/operator/behaviour/finalizeradd/finalizerotherif"
	"example.com/operator/behaviour/finalizeradd/finalizersync"
	"example.com/operator/behaviour/finalizeradd/finalizertwo"
	"example.com/operator/behaviour/finalizeradd/plaindeleting"
	"example.com/operator/behaviour/finalizeradd/plainduplicate"
	"example.com/operator/behaviour/finalizeradd/plaineverypass"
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
	c := rig.New(t, rig.Widget(rig.Finalizers("acme.test/hold")), &corev1.ConfigMap{ObjectMeta: rig.Meta()})
	rig.Delete[widgetv1.Widget](c)
	c.Settle(&plaindeleting.Reconciler{Client: c.Client})
	rig.Equal(t, "the ConfigMap exists", rig.Exists[corev1.ConfigMap](c), false)
	rig.Equal(t, "finalizers", c.Widget().Finalizers, []string{"acme.test/hold"})
}

func TestKeeps_plainduplicate(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Finalizers("acme.test/hold")))
	c.MustPass(&plainduplicate.Reconciler{Client: c.Client})
	rig.Equal(t, "finalizers", c.Widget().Finalizers, []string{"acme.test/hold", "example.com/cleanup"})
}

func TestCures_plainduplicate(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plainduplicate.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Equal(t, "finalizers", c.Widget().Finalizers, []string{"example.com/cleanup"})
	c.Quiet(r)
}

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

func TestKeeps_finalizerelse(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Finalizers("example.com/cleanup")))
	c.Settle(&finalizerelse.Reconciler{Client: c.Client})
	rig.Equal(t, "the ConfigMap exists", rig.Exists[corev1.ConfigMap](c), true)
}

func TestKeeps_finalizerotherif(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Finalizers("example.com/cleanup")))
	rig.Delete[widgetv1.Widget](c)
	rig.Equal(t, "delay", c.MustPass(&finalizerotherif.Reconciler{Client: c.Client}).RequeueAfter, time.Minute)
	rig.Equal(t, "the Service exists", rig.Exists[corev1.Service](c), false)
}

func TestKeeps_finalizersync(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &finalizersync.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Delete[corev1.ConfigMap](c)
	c.Settle(r)
	rig.Equal(t, "the ConfigMap exists", rig.Exists[corev1.ConfigMap](c), true)
}

func TestKeeps_finalizertwo(t *testing.T) {
	both := []string{"example.com/backup", "example.com/cleanup"}
	for _, present := range both {
		c := rig.New(t, rig.Widget(rig.Finalizers(present)))
		c.Settle(&finalizertwo.Reconciler{Client: c.Client})
		rig.Equal(t, "finalizers", slices.Sorted(slices.Values(c.Widget().Finalizers)), both)
	}
}
