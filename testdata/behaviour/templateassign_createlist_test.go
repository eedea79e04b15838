package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/createlist"
)

func buildCreatelist(c client.Client) reconcile.Reconciler {
	return &createlist.Reconciler{Client: c}
}

func TestKeeps_createlist(t *testing.T) { rig.FollowsWidget(t, buildCreatelist) }

func TestCures_createlist(t *testing.T) { rig.FirstKeySurvives(t, buildCreatelist) }
