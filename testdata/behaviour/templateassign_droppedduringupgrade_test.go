package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/droppedduringupgrade"
)

func TestKeeps_droppedduringupgrade(t *testing.T) {
	c := rig.Inherited(t)
	rig.Edit(c, "user", rig.PodAnnotations(rig.One()))
	c.Settle(&droppedduringupgrade.Reconciler{Client: c.Client})
	rig.Equal(t, "pod annotations", c.Template().Annotations, rig.One())
}
