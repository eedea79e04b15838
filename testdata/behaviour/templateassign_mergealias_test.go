package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/mergealias"
)

func TestKeeps_mergealias(t *testing.T) {
	c := rig.New(t, rig.Deployment(nil))
	c.Settle(&mergealias.Reconciler{Client: c.Client})
	rig.Equal(t, "pod annotations", c.Template().Annotations, rig.Map{"example.com/tier": "gold", "example.com/config": rig.Key.Name})
}
