package breakstests

import (
	"context"
	"testing"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_breakstests(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &Reconciler{Client: c.Client}
	for _, step := range []func(context.Context, *widgetv1.Widget){r.setPhase} {
		step(t.Context(), c.Widget())
	}
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
}
