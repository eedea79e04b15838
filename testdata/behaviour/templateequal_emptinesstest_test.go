package behaviour_test

import (
	"testing"
	"time"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateequal/emptinesstest"
)

func TestKeeps_emptinesstest(t *testing.T) {
	c := rig.New(t, rig.Deployment(nil))
	r := &emptinesstest.Reconciler{Client: c.Client}
	rig.Equal(t, "delay with no annotation", c.MustPass(r).RequeueAfter, time.Minute)
	c.Annotate("injector", "sidecar.acme.test/revision", "7")
	rig.Equal(t, "delay with an annotation", c.MustPass(r).RequeueAfter, 0)
}
