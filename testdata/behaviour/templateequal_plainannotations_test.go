package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateequal/plainannotations"
)

func TestKeeps_plainannotations(t *testing.T) {
	rig.FollowsWidget(t, func(c client.Client) reconcile.Reconciler { return &plainannotations.Reconciler{Client: c} })
}

func TestCures_plainannotations(t *testing.T) {
	rig.SharesTemplate(t, func(c client.Client) reconcile.Reconciler { return &plainannotations.Reconciler{Client: c} })
}
