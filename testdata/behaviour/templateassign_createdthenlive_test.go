package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/createdthenlive"
)

func buildCreatedthenlive(c client.Client) reconcile.Reconciler {
	return &createdthenlive.Reconciler{Client: c}
}

func TestKeeps_createdthenlive(t *testing.T) { rig.ComesToRest(t, buildCreatedthenlive) }

func TestCures_createdthenlive(t *testing.T) { rig.FirstKeyOutlastsWrites(t, buildCreatedthenlive) }
