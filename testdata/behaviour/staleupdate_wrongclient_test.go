package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/wrongclient"
)

func TestKeeps_wrongclient(t *testing.T) {
	mgmt, other := rig.New(t, rig.Widget()), rig.New(t, rig.Widget())
	mgmt.Settle(&wrongclient.Reconciler{Client: other.Client, Mgmt: mgmt.Client})
	rig.Equal(t, "phase in the management cluster", mgmt.Widget().Status.Phase, "Ready")
	rig.Equal(t, "writes to the other cluster", other.Writes.Load(), 0)
}
