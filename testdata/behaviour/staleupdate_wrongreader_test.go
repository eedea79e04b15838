package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/wrongreader"
)

func TestKeeps_wrongreader(t *testing.T) {
	local, remote := rig.New(t, rig.Widget()), rig.New(t, rig.Widget())
	survived := remote.Compete()
	remote.Drain(&wrongreader.Reconciler{Local: local.Client, Remote: remote.Client, APIReader: local.Client})
	survived(t)
	rig.Equal(t, "phase in the remote cluster", remote.Widget().Status.Phase, "Ready")
	rig.Equal(t, "reads of the local cluster", local.Reads.Load(), 0)
}
