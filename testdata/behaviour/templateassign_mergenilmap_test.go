package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/mergenilmap"
)

func TestKeeps_mergenilmap(t *testing.T) {
	c := rig.New(t, rig.Deployment(nil))
	c.Settle(&mergenilmap.Reconciler{Client: c.Client})
	rig.Equal(t, "pod annotations", c.Template().Annotations, rig.Map{"example.com/config": rig.Key.Name})
}
