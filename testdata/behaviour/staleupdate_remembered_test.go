package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/remembered"
)

func startRemembered(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget())
	o.Reconciler = &remembered.Reconciler{Client: o.Client}
	return o
}

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_remembered(t *testing.T) {
	o := startRemembered(t)
	o.Compete()
	if shown := o.Finish(); o.Widget().Status.Phase == "" && len(shown.Logged) == 0 && shown.Returned == "" {
		t.Error("the write is lost, and nothing says so")
	}
}
