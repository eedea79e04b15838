package behaviour_test

import (
	"testing"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/deletingowner/drainwaits"
	"example.com/operator/behaviour/rig"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_drainwaits(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r, drain := &drainwaits.Reconciler{Client: c.Client}, &drainwaits.DrainReconciler{Client: c.Client}
	c.Settle(drain)
	c.Settle(r)
	rig.Delete[widgetv1.Widget](c)
	for range 3 {
		c.Settle(drain)
		c.Settle(r)
	}
	rig.Equal(t, "the widget exists", rig.Exists[widgetv1.Widget](c), false)
}
