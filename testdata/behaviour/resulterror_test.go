package behaviour_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/resulterror/okjoinedmaybenil"
	"example.com/operator/behaviour/resulterror/oksentinelstripped"
	"example.com/operator/behaviour/resulterror/plainfailedcreate"
	"example.com/operator/behaviour/resulterror/plainnewerror"
	"example.com/operator/behaviour/resulterror/resulteffect"
	"example.com/operator/behaviour/resulterror/resultshared"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_plainfailedcreate(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plainfailedcreate.Reconciler{Client: c.Client}
	c.Once(func(client.Object) error { return rig.ErrUnavailable })
	c.Drain(r)
	rig.Equal(t, "the ConfigMap exists", rig.Exists[corev1.ConfigMap](c), true)
	rig.Equal(t, "delay", c.MustPass(r).RequeueAfter, time.Hour)
}

func TestCures_plainfailedcreate(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Once(func(client.Object) error { return rig.ErrUnavailable })
	if result, err := c.Pass(&plainfailedcreate.Reconciler{Client: c.Client}); result.IsZero() == (err == nil) {
		t.Errorf("got a delay of %v and the error %v, want one of the two", result.RequeueAfter, err)
	}
}

func TestKeeps_plainnewerror(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plainnewerror.Reconciler{Client: c.Client}
	rig.Equal(t, "delay", c.MustPass(r).RequeueAfter, 5*time.Second)
	rig.Edit(c, "user", rig.Image(""))
	result, err := c.Pass(r)
	rig.Equal(t, "another pass follows", err != nil || !result.IsZero(), true)
}

func TestCures_plainnewerror(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Image("")))
	if result, err := c.Pass(&plainnewerror.Reconciler{Client: c.Client}); result.IsZero() == (err == nil) {
		t.Errorf("got a delay of %v and the error %v, want one of the two", result.RequeueAfter, err)
	}
}

func TestKeeps_okjoinedmaybenil(t *testing.T) {
	c := rig.New(t, rig.Widget())
	rig.Equal(t, "delay", c.MustPass(&okjoinedmaybenil.Reconciler{Client: c.Client}).RequeueAfter, time.Hour)
	rig.Equal(t, "the widget exists", rig.Exists[widgetv1.Widget](c), false)
}

func TestKeeps_oksentinelstripped(t *testing.T) {
	c := rig.New(t, rig.Widget())
	rig.Equal(t, "delay", c.MustPass(&oksentinelstripped.Reconciler{Client: c.Client}).RequeueAfter, 5*time.Second)
}

func TestKeeps_resulteffect(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Image("")))
	result, err := c.Pass(&resulteffect.Reconciler{Client: c.Client})
	rig.Equal(t, "another pass follows", err != nil || !result.IsZero(), true)
	rig.Equal(t, "the report exists", rig.Exists[corev1.ConfigMap](c), true)
}

func TestKeeps_resultshared(t *testing.T) {
	c := rig.New(t, rig.Widget())
	rig.Equal(t, "delay", c.MustPass(&resultshared.Reconciler{Client: c.Client}).RequeueAfter, time.Minute)
}
