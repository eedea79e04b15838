package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/ownerref/matchedlater"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_matchedlater(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &matchedlater.Reconciler{Client: c.Client}
	for range 4 {
		c.MustPass(r)
	}
	rig.Equal(t, "pods", len(c.StoredPods()), 1)
}
