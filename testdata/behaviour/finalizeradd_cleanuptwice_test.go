package behaviour_test

import (
	"context"
	"testing"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/finalizeradd/cleanuptwice"
	"example.com/operator/behaviour/rig"
)

type releaseCount int

func (n *releaseCount) Release(context.Context, int32) error {
	*n++
	return nil
}

func TestKeeps_cleanuptwice(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Finalizers("example.org/backup")))
	var releases releaseCount
	r := &cleanuptwice.Reconciler{Client: c.Client, Quota: &releases}
	c.Settle(r)
	rig.Delete[widgetv1.Widget](c)
	for range 3 {
		_, _ = c.Pass(r)
	}
	rig.Equal(t, "releases", releases, 1)
}
