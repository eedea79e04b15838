package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/ownmetadata/recordinsource"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_recordinsource(t *testing.T) {
	c := rig.New(t, rig.Widget(), &corev1.Service{ObjectMeta: rig.Meta()})
	c.Settle(&recordinsource.Reconciler{Client: c.Client})
	expose := &recordinsource.ExposeReconciler{Client: c.Client}
	c.Settle(expose)
	c.Quiet(expose)
}
