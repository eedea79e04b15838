package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/plainreturnedstatus"
)

func TestKeeps_plainreturnedstatus(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plainreturnedstatus.Reconciler{Client: c.Client}
	c.Once(func(client.Object) error { return rig.ErrUnavailable })
	rig.Equal(t, "errors", len(c.Drain(r)), 1)
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	c.Quiet(r)
}

func TestCures_plainreturnedstatus(t *testing.T) {
	c := rig.New(t, rig.Widget())
	survived := c.Compete()
	c.Settle(&plainreturnedstatus.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	survived(t)
}
