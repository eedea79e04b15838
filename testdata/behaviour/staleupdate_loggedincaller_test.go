package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/loggedincaller"
)

func startLoggedincaller(t *testing.T) *rig.Observed {
	o := rig.Observe(t, rig.Widget(rig.Env(rig.Map{"MODE": "fast"})), &corev1.ConfigMap{ObjectMeta: rig.Meta()})
	o.Reconciler = &loggedincaller.Reconciler{Client: o.Client}
	return o
}

func TestKeeps_loggedincaller(t *testing.T) {
	o := startLoggedincaller(t)
	rig.Delete[corev1.ConfigMap](o.Cluster)
	o.Shows(rig.Symptoms{
		Returned: "reading: configmaps \"w\" not found",
		Logged:   []string{"cannot publish the settings: reading: configmaps \"w\" not found"},
	})
	rig.Must(t, o.As("user").Create(t.Context(), &corev1.ConfigMap{ObjectMeta: rig.Meta()}))
	o.FailNext(rig.ErrUnavailable)
	o.Shows(rig.Symptoms{
		Returned: "try again later",
		Logged:   []string{"cannot publish the settings: try again later"},
	})
	o.ReportsEndlessConflict()
	o.FinishesQuietly()
	rig.Equal(t, "settings", rig.Get[corev1.ConfigMap](o.Cluster).Data, rig.Map{"MODE": "fast"})
}

func TestCures_loggedincaller(t *testing.T) {
	o := startLoggedincaller(t)
	o.LosesOneRaceQuietly()
	rig.Equal(t, "settings", rig.Get[corev1.ConfigMap](o.Cluster).Data, rig.Map{"MODE": "fast"})
}
