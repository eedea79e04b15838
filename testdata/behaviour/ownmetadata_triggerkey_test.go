package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/ownmetadata/triggerkey"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_triggerkey(t *testing.T) {
	c := rig.New(t, rig.Widget(), &corev1.Secret{ObjectMeta: rig.Meta()})
	r := &triggerkey.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Edit(c, "user", func(s *corev1.Secret) { s.Annotations["example.com/rotate"] = "true" })
	c.Settle(r)
	c.Quiet(r)
}
