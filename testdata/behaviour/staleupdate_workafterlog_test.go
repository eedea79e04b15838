package behaviour_test

import (
	"testing"
	"time"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/workafterlog"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_workafterlog(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Compete()
	c.Within(time.Minute, &workafterlog.Reconciler{Client: c.Client})
	rig.Equal(t, "runs in the first minute", len(c.StoredPods()), 1)
}
