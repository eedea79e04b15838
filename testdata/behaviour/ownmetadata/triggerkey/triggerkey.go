// Package triggerkey: the annotation with which a user asks for a new token is cleared, so that the token is renewed once.
package triggerkey

import (
	"context"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	want := map[string]string{"example.com/owner": w.Name}
	if live.Annotations["example.com/rotate"] == "true" {
		live.Data = map[string][]byte{"token": []byte(rand.String(20))}
	} else if maps.Equal(live.Annotations, want) {
		return ctrl.Result{}, nil
	}
	live.Annotations = want
	return ctrl.Result{}, r.Update(ctx, live)
}
