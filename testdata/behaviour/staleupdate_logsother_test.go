package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/logsother"
)

func startLogsother(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget())
	o.Reconciler = &logsother.Reconciler{Client: o.Client}
	return o
}

func TestKeeps_logsother(t *testing.T) {
	o := startLogsother(t)
	o.Compete()
	rig.Equal(t, "Error lines", o.Step().Logged, []string{"the widget is invalid: no image"})
}

func TestCures_logsother(t *testing.T) {
	o := startLogsother(t)
	o.Compete()
	rig.Equal(t, "the returned error", o.Step().Returned, "")
}
