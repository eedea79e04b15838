package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/createorreplace"
)

func buildCreateorreplace(c client.Client) reconcile.Reconciler {
	return &createorreplace.Reconciler{Client: c}
}

func TestKeeps_createorreplace(t *testing.T) { rig.ComesToRest(t, buildCreateorreplace) }

func TestCures_createorreplace(t *testing.T) { rig.FirstKeyOutlastsWrites(t, buildCreateorreplace) }
