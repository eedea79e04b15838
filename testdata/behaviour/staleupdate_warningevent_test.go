package behaviour_test

import (
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/warningevent"
)

func startWarningevent(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget(rig.Image("app:2")), rig.Deployment(nil))
	o.Reconciler = &warningevent.Reconciler{Client: o.Client, Recorder: o.Recorder}
	return o
}

func TestKeeps_warningevent(t *testing.T) {
	o := startWarningevent(t)
	o.FailNext(rig.ErrUnavailable)
	o.Shows(rig.Symptoms{
		Returned: "try again later",
		Events:   []string{"Warning RolloutFailed try again later"},
	})
	o.ReportsEndlessConflict()
	rig.Equal(t, "events", o.FinishesQuietly().Events, []string{"Normal RolledOut app:2"})
	rig.Equal(t, "image", o.Template().Spec.Containers[0].Image, "app:2")
}

func TestCures_warningevent(t *testing.T) {
	o := startWarningevent(t)
	rig.Equal(t, "events", o.LosesOneRaceQuietly().Events, []string{"Normal RolledOut app:2"})
	rig.Equal(t, "image", o.Template().Spec.Containers[0].Image, "app:2")
}
