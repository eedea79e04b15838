package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/freshagain"
)

func buildFreshagain(c client.Client) reconcile.Reconciler {
	return &freshagain.Reconciler{Client: c}
}

func TestKeeps_freshagain(t *testing.T) { rig.ComesToRest(t, buildFreshagain) }

func TestCures_freshagain(t *testing.T) { rig.FirstKeyOutlastsWrites(t, buildFreshagain) }
