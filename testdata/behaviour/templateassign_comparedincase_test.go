package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/comparedincase"
)

func buildComparedincase(c client.Client) reconcile.Reconciler {
	return &comparedincase.Reconciler{Client: c}
}

func TestKeeps_comparedincase(t *testing.T) { rig.FollowsWidget(t, buildComparedincase) }

func TestCures_comparedincase(t *testing.T) { rig.FirstKeySurvives(t, buildComparedincase) }
