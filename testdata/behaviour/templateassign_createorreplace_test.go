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

func TestKeeps_createorreplace(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.PodAnnotations(rig.Both())))
	r := buildCreateorreplace(c.Client)
	c.MustPass(r)
	rig.Edit(c, "user", rig.PodAnnotations(rig.One()))
	c.MustPass(r)
	rig.Equal(t, "pod annotations after one was dropped", c.Template().Annotations, rig.One())
}

func TestCures_createorreplace(t *testing.T) { rig.FirstKeyOutlastsWrites(t, buildCreateorreplace) }
