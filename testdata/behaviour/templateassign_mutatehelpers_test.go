package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/mutatehelpers"
)

func buildMutatehelpers(c client.Client) reconcile.Reconciler {
	return &mutatehelpers.Reconciler{Client: c}
}

func TestKeeps_mutatehelpers(t *testing.T) { rig.FollowsWidget(t, buildMutatehelpers) }

func TestCures_mutatehelpers(t *testing.T) { rig.FirstKeySurvives(t, buildMutatehelpers) }
