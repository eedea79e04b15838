package behaviour_test

import (
	"testing"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/emptypatch/plainlatecopy"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_plainlatecopy(t *testing.T) {
	c := rig.New(t, rig.Widget())
	survived := c.Compete()
	c.Settle(&plainlatecopy.Reconciler{Client: c.Client})
	survived(t)
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCures_plainlatecopy(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Settle(&plainlatecopy.Reconciler{Client: c.Client})
	rig.Equal(t, "status", c.Widget().Status, widgetv1.WidgetStatus{Phase: "Ready", Ready: 1})
}
