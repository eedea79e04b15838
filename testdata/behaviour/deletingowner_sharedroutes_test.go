package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/deletingowner/sharedroutes"
	"example.com/operator/behaviour/rig"
)

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_sharedroutes(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Finalizers(metav1.FinalizerDeleteDependents)))
	r := &sharedroutes.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Delete[widgetv1.Widget](c)
	c.Settle(r)
	rig.Edit(c, "garbage-collector", rig.Finalizers())
	c.Settle(r)
	routes := &corev1.ConfigMap{}
	rig.Must(t, c.Client.Get(t.Context(), client.ObjectKey{Namespace: rig.Key.Namespace, Name: "routes"}, routes))
	rig.Equal(t, "routes after the deletion", len(routes.Data), 0)
}
