package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/operator/behaviour/mutateoutside/mutatedeletes"
	"example.com/operator/behaviour/mutateoutside/mutatenilmap"
	"example.com/operator/behaviour/mutateoutside/mutateoverride"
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

func TestCures_plaindata(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Env(rig.Map{"MODE": "fast", "DEBUG": "1"})))
	r := &plaindata.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Edit(c, "user", rig.Env(rig.Map{"MODE": "safe"}))
	c.Settle(r)
	rig.Equal(t, "data", rig.Get[corev1.ConfigMap](c).Data, rig.Map{"MODE": "safe"})
}

func TestKeeps_mutatedeletes(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Env(rig.Map{"MODE": "fast"})))
	r := &mutatedeletes.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Equal(t, "data", rig.Get[corev1.ConfigMap](c).Data, rig.Map{"MODE": "fast"})
	rig.Edit(c, "user", rig.Env(nil))
	c.Settle(r)
	rig.Equal(t, "the ConfigMap exists", rig.Exists[corev1.ConfigMap](c), false)
}

func TestKeeps_mutatenilmap(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Env(rig.Map{"MODE": "fast"})))
	c.Settle(&mutatenilmap.Reconciler{Client: c.Client})
	rig.Equal(t, "data", rig.Get[corev1.ConfigMap](c).Data, rig.Map{"MODE": "fast"})
}

func TestKeeps_mutateoverride(t *testing.T) {
	for internal, want := range map[string]corev1.ServiceType{"true": corev1.ServiceTypeClusterIP, "false": corev1.ServiceTypeLoadBalancer} {
		c := rig.New(t, rig.Widget(rig.Env(rig.Map{"internal": internal})))
		c.Settle(&mutateoverride.Reconciler{Client: c.Client})
		rig.Equal(t, "type", rig.Get[corev1.Service](c).Spec.Type, want)
	}
}
