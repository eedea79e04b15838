package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/firstkeyupsert"
)

func buildFirstkeyupsert(c client.Client) reconcile.Reconciler {
	return &firstkeyupsert.Reconciler{Client: c}
}

func TestKeeps_firstkeyupsert(t *testing.T) {
	rig.FollowsWidget(t, buildFirstkeyupsert)
	rig.ReturnsFailedWrites(t, buildFirstkeyupsert)
}

func TestCures_firstkeyupsert(t *testing.T) {
	rig.FirstKeySurvives(t, buildFirstkeyupsert)
}
