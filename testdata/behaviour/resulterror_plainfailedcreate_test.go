package behaviour_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/resulterror/plainfailedcreate"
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
