package behaviour_test

import (
	"fmt"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleretry/plainhiddentext"
)

func TestKeeps_plainhiddentext(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Once(func(client.Object) error { return rig.ErrUnavailable })
	rig.Equal(t, "errors", fmt.Sprint(c.Drain(&plainhiddentext.Reconciler{Client: c.Client})), "[pinning the image: try again later]")
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCures_plainhiddentext(t *testing.T) {
	c := rig.New(t, rig.Widget())
	survived := c.Compete()
	c.Settle(&plainhiddentext.Reconciler{Client: c.Client})
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
	survived(t)
}
