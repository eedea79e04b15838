package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/retrydesired"
)

func TestKeeps_retrydesired(t *testing.T) {
	c := rig.New(t, rig.Widget(), rig.Deployment(rig.Map{rig.RestartedAt: "noon"}))
	c.Once(func(client.Object) error {
		c.Annotate("kubectl-rollout", rig.RestartedAt, "evening")
		return nil
	})
	c.MustPass(&retrydesired.Reconciler{Client: c.Client})
	rig.Equal(t, "the earlier restart is back", c.Template().Annotations[rig.RestartedAt] == "noon", false)
}

func TestCures_retrydesired(t *testing.T) {
	c := rig.New(t, rig.Widget(), rig.Deployment(rig.Map{rig.RestartedAt: "noon"}))
	c.Compete()
	c.Settle(&retrydesired.Reconciler{Client: c.Client})
	rig.Equal(t, "restartedAt after one Conflict", c.Template().Annotations[rig.RestartedAt], "noon")
}
