// Package nameless is wrong: when the ConfigMap is not found the empty object is deleted, which
// fails with an error that is not NotFound.
package nameless

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	settings := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, settings); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	err := r.Delete(ctx, settings) // want "notfound/empty"
	return ctrl.Result{}, client.IgnoreNotFound(err)
}
