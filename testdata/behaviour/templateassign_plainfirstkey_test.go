package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/plainfirstkey"
)

func buildPlainfirstkey(c client.Client) reconcile.Reconciler {
	return &plainfirstkey.Reconciler{Client: c}
}

func TestKeeps_plainfirstkey(t *testing.T) {
	rig.FollowsWidget(t, buildPlainfirstkey)
	rig.ReturnsFailedWrites(t, buildPlainfirstkey)
}

func TestCures_plainfirstkey(t *testing.T) {
	rig.FirstKeySurvives(t, buildPlainfirstkey)
}
