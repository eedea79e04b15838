package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/operator/behaviour/mutateoutside/plaindata"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_plaindata(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Env(rig.Map{"MODE": "fast"})))
	r := &plaindata.Reconciler{Client: c.Client}
	c.Settle(r)
	cm := rig.Get[corev1.ConfigMap](c)
	rig.Equal(t, "data", cm.Data, rig.Map{"MODE": "fast"})
	rig.Equal(t, "the widget owns it", metav1.IsControlledBy(cm, c.Widget()), true)
	c.Quiet(r)
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCures_plaindata(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Env(rig.Map{"MODE": "fast", "DEBUG": "1"})))
	r := &plaindata.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Edit(c, "user", rig.Env(rig.Map{"MODE": "safe"}))
	c.Settle(r)
	rig.Equal(t, "data", rig.Get[corev1.ConfigMap](c).Data, rig.Map{"MODE": "safe"})
}
