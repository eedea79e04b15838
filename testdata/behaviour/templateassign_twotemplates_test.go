package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/twotemplates"
)

func buildTwotemplates(c client.Client) reconcile.Reconciler {
	return &twotemplates.Reconciler{Client: c}
}

func TestKeeps_twotemplates(t *testing.T) { rig.FollowsWidget(t, buildTwotemplates) }
