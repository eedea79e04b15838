package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/plainupsert"
)

func TestKeeps_plainupsert(t *testing.T) {
	rig.FollowsWidget(t, func(c client.Client) reconcile.Reconciler { return &plainupsert.Reconciler{Client: c} })
}

func TestCures_plainupsert(t *testing.T) {
	rig.SharesTemplate(t, func(c client.Client) reconcile.Reconciler { return &plainupsert.Reconciler{Client: c} })
}
