package behaviour_test

import (
	"testing"
	"time"

	"example.com/operator/behaviour/resulterror/oksentinelstripped"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_oksentinelstripped(t *testing.T) {
	c := rig.New(t, rig.Widget())
	rig.Equal(t, "delay", c.MustPass(&oksentinelstripped.Reconciler{Client: c.Client}).RequeueAfter, 5*time.Second)
}
