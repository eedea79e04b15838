package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/annotationsapart"
)

func buildAnnotationsapart(c client.Client) reconcile.Reconciler {
	return &annotationsapart.Reconciler{Client: c}
}

func TestKeeps_annotationsapart(t *testing.T) { rig.ComesToRest(t, buildAnnotationsapart) }

func TestCures_annotationsapart(t *testing.T) { rig.FirstKeyOutlastsWrites(t, buildAnnotationsapart) }
