package behaviour_test

import (
	"strings"
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/withothertext"
)

func startWithothertext(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget())
	o.Reconciler = &withothertext.Reconciler{Client: o.Client}
	return o
}

func TestKeeps_withothertext(t *testing.T) {
	o := startWithothertext(t)
	rig.Edit(o.Cluster, "user", rig.Image(""))
	o.Compete()
	if returned := o.Step().Returned; !strings.Contains(returned, "no image") {
		t.Errorf("the pass returned %q", returned)
	}
}

func TestCures_withothertext(t *testing.T) {
	o := startWithothertext(t)
	o.LosesOneRaceQuietly()
	rig.Equal(t, "phase", o.Widget().Status.Phase, "Ready")
}
