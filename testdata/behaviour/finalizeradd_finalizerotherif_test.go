package behaviour_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/finalizeradd/finalizerotherif"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_finalizerotherif(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Finalizers("example.com/cleanup")))
	rig.Delete[widgetv1.Widget](c)
	rig.Equal(t, "delay", c.MustPass(&finalizerotherif.Reconciler{Client: c.Client}).RequeueAfter, time.Minute)
	rig.Equal(t, "the Service exists", rig.Exists[corev1.Service](c), false)
}
