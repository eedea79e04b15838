package behaviour_test

import (
	"testing"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/onlyoncreate"
)

func startOnlyoncreate(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget())
	o.Reconciler = &onlyoncreate.Reconciler{Client: o.Client}
	return o
}

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_onlyoncreate(t *testing.T) {
	o := startOnlyoncreate(t)
	rig.CompeteFor[widgetv1.Widget](o.Cluster)
	if shown := o.Finish(); o.Widget().Status.Phase == "" && len(shown.Logged) == 0 && shown.Returned == "" {
		t.Error("the write is lost, and nothing says so")
	}
}
