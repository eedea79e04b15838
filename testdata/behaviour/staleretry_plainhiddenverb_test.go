package behaviour_test

import (
	"fmt"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleretry/plainhiddenverb"
)

func TestKeeps_plainhiddenverb(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Once(func(client.Object) error { return rig.ErrUnavailable })
	rig.Equal(t, "errors", fmt.Sprint(c.Drain(&plainhiddenverb.Reconciler{Client: c.Client})), "[saving the status: try again later]")
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCures_plainhiddenverb(t *testing.T) {
	c := rig.New(t, rig.Widget())
	survived := c.Compete()
	c.Settle(&plainhiddenverb.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	survived(t)
}
