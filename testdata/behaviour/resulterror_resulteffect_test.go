package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/resulterror/resulteffect"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_resulteffect(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Image("")))
	result, err := c.Pass(&resulteffect.Reconciler{Client: c.Client})
	rig.Equal(t, "another pass follows", err != nil || !result.IsZero(), true)
	rig.Equal(t, "the report exists", rig.Exists[corev1.ConfigMap](c), true)
}
