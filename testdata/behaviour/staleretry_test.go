package behaviour_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleretry/listernamespace"
	"example.com/operator/behaviour/staleretry/plainhiddentext"
	"example.com/operator/behaviour/staleretry/plainhiddenverb"
	"example.com/operator/behaviour/staleretry/plainnorereadoutside"
	"example.com/operator/behaviour/staleretry/plainnorereadstatus"
)

func TestKeeps_plainhiddentext(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Once(func(client.Object) error { return rig.ErrUnavailable })
	rig.Equal(t, "errors", fmt.Sprint(c.Drain(&plainhiddentext.Reconciler{Client: c.Client})), "[pinning the image: try again later]")
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
}

func TestCures_plainhiddentext(t *testing.T) {
	c := rig.New(t, rig.Widget())
	survived := c.Compete()
	c.Settle(&plainhiddentext.Reconciler{Client: c.Client})
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
	survived(t)
}

func TestKeeps_plainhiddenverb(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Once(func(client.Object) error { return rig.ErrUnavailable })
	rig.Equal(t, "errors", fmt.Sprint(c.Drain(&plainhiddenverb.Reconciler{Client: c.Client})), "[saving the status: try again later]")
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
}

func TestCures_plainhiddenverb(t *testing.T) {
	c := rig.New(t, rig.Widget())
	survived := c.Compete()
	c.Settle(&plainhiddenverb.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	survived(t)
}

func TestKeeps_plainnorereadoutside(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Image("")))
	r := &plainnorereadoutside.Reconciler{Client: c.Client}
	survived := c.Compete()
	c.Drain(r)
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
	survived(t)
	c.Quiet(r)
}

func TestCures_plainnorereadoutside(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Image("")))
	survived := c.Compete()
	c.Settle(&plainnorereadoutside.Reconciler{Client: c.Client})
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
	survived(t)
}

func TestKeeps_plainnorereadstatus(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plainnorereadstatus.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	c.Quiet(r)
}

func TestCures_plainnorereadstatus(t *testing.T) {
	c := rig.New(t, rig.Widget())
	survived := c.Compete()
	c.Settle(&plainnorereadstatus.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	survived(t)
}

func TestKeeps_listernamespace(t *testing.T) {
	c := rig.New(t, rig.Pod())
	c.Settle(&listernamespace.Reconciler{Pods: c.Lister(), Kube: c.Clientset()})
	rig.Equal(t, "role", rig.Get[corev1.Pod](c).Labels["role"], "leader")
}
