package behaviour_test

import (
	"testing"
	"time"

	"example.com/operator/behaviour/resulterror/plainnewerror"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_plainnewerror(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plainnewerror.Reconciler{Client: c.Client}
	rig.Equal(t, "delay", c.MustPass(r).RequeueAfter, 5*time.Second)
	rig.Edit(c, "user", rig.Image(""))
	result, err := c.Pass(r)
	rig.Equal(t, "another pass follows", err != nil || !result.IsZero(), true)
}

func TestCures_plainnewerror(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Image("")))
	if result, err := c.Pass(&plainnewerror.Reconciler{Client: c.Client}); result.IsZero() == (err == nil) {
		t.Errorf("got a delay of %v and the error %v, want one of the two", result.RequeueAfter, err)
	}
}
