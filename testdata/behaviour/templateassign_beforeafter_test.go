package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/beforeafter"
)

func buildBeforeafter(c client.Client) reconcile.Reconciler {
	return &beforeafter.Reconciler{Client: c}
}

func TestKeeps_beforeafter(t *testing.T) { rig.FollowsWidget(t, buildBeforeafter) }

func TestCures_beforeafter(t *testing.T) { rig.FirstKeySurvives(t, buildBeforeafter) }
