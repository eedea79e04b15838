package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/lostchange/patchbase"
	"example.com/operator/behaviour/rig"
)

// Unsafe fixes only: the cure makes the code do something new.
func TestCures_patchbase(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Settle(&patchbase.Reconciler{Client: c.Client})
	rig.Equal(t, "observed generation", c.Widget().Status.ObservedGeneration, c.Widget().Generation)
}
