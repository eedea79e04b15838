package behaviour_test

import (
	"slices"
	"testing"

	"example.com/operator/behaviour/finalizeradd/finalizertwo"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_finalizertwo(t *testing.T) {
	both := []string{"example.com/backup", "example.com/cleanup"}
	for _, present := range both {
		c := rig.New(t, rig.Widget(rig.Finalizers(present)))
		c.Settle(&finalizertwo.Reconciler{Client: c.Client})
		rig.Equal(t, "finalizers", slices.Sorted(slices.Values(c.Widget().Finalizers)), both)
	}
}
