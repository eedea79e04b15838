package behaviour_test

import (
	"testing"
	"time"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/resulterror/okjoinedmaybenil"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_okjoinedmaybenil(t *testing.T) {
	c := rig.New(t, rig.Widget())
	rig.Equal(t, "delay", c.MustPass(&okjoinedmaybenil.Reconciler{Client: c.Client}).RequeueAfter, time.Hour)
	rig.Equal(t, "the widget exists", rig.Exists[widgetv1.Widget](c), false)
}
