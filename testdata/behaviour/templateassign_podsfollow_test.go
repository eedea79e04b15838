package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/podsfollow"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_podsfollow(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.PodAnnotations(rig.One())))
	r := &podsfollow.Reconciler{Client: c.Client}
	c.Settle(r)
	c.Annotate("kubectl-rollout", rig.RestartedAt, "noon")
	started := 0
	for range 6 {
		if !rig.Exists[corev1.Pod](c) {
			pod := rig.Pod()
			pod.Annotations, started = c.Template().Annotations, started+1
			rig.Must(t, c.As("replicaset-controller").Create(t.Context(), pod))
		}
		c.Settle(r)
	}
	if started > 2 {
		t.Errorf("pods started: got %d, want at most 2", started)
	}
}
