package behaviour_test

import (
	"testing"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/onlyondrift"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_onlyondrift(t *testing.T) {
	o := rig.Observe(t, rig.Widget(), rig.Deployment(nil))
	o.Reconciler = &onlyondrift.Reconciler{Client: o.Client}
	rig.CompeteFor[widgetv1.Widget](o.Cluster)
	if shown := o.Finish(); o.Widget().Status.Phase == "" && shown.Returned == "" {
		t.Error("the status is lost, and nothing says so")
	}
}
