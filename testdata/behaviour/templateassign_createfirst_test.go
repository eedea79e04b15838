package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/createfirst"
)

func buildCreatefirst(c client.Client) reconcile.Reconciler {
	return &createfirst.Reconciler{Client: c}
}

func TestKeeps_createfirst(t *testing.T) { rig.ComesToRest(t, buildCreatefirst) }

func TestCures_createfirst(t *testing.T) { rig.FirstKeyOutlastsWrites(t, buildCreatefirst) }
