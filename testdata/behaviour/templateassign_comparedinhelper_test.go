package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/comparedinhelper"
)

func buildComparedinhelper(c client.Client) reconcile.Reconciler {
	return &comparedinhelper.Reconciler{Client: c}
}

func TestKeeps_comparedinhelper(t *testing.T) { rig.FollowsWidget(t, buildComparedinhelper) }

func TestCures_comparedinhelper(t *testing.T) { rig.FirstKeySurvives(t, buildComparedinhelper) }
