package behaviour_test

import (
	"testing"
	"time"

	"example.com/operator/behaviour/resulterror/resultshared"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_resultshared(t *testing.T) {
	c := rig.New(t, rig.Widget())
	rig.Equal(t, "delay", c.MustPass(&resultshared.Reconciler{Client: c.Client}).RequeueAfter, time.Minute)
}
