package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/terminalafter"
)

func startTerminalafter(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget(rig.Image("")))
	o.Reconciler = &terminalafter.Reconciler{Client: o.Client}
	return o
}

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_terminalafter(t *testing.T) {
	o := startTerminalafter(t)
	o.Compete()
	rig.Equal(t, "Error lines for the lost status", len(o.Step().Logged), 1)
}
