package behaviour_test

import (
	"os/exec"
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/breakstagged"
)

func TestKeeps_breakstagged(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Settle(&breakstagged.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	if out, err := exec.Command("go", "build", "-tags", "enterprise", "./staleupdate/breakstagged").CombinedOutput(); err != nil {
		t.Errorf("the tagged file does not build: %v: %s", err, out)
	}
}
