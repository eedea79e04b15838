package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/firstkeycreate"
)

func buildFirstkeycreate(c client.Client) reconcile.Reconciler {
	return &firstkeycreate.Reconciler{Client: c}
}

func TestKeeps_firstkeycreate(t *testing.T) {
	rig.FollowsWidget(t, buildFirstkeycreate)
	rig.ReturnsFailedWrites(t, buildFirstkeycreate)
}

func TestCures_firstkeycreate(t *testing.T) {
	rig.FirstKeySurvives(t, buildFirstkeycreate)
}
