package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/createthenupdate"
)

func buildCreatethenupdate(c client.Client) reconcile.Reconciler {
	return &createthenupdate.Reconciler{Client: c}
}

func TestKeeps_createthenupdate(t *testing.T) { rig.FollowsWidget(t, buildCreatethenupdate) }

func TestCures_createthenupdate(t *testing.T) { rig.FirstKeySurvives(t, buildCreatethenupdate) }
