// Package importstesting is wrong, and is ordinary code although it imports "testing".
package importstesting

import (
	"context"
	"testing"

	widgetv1 "example.com/operator/api/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !testing.Testing() {
		w.Status.Phase = "a"
	}
	_ = r.Status().Update(ctx, w) // want "staleupdate/dropped"
	return ctrl.Result{}, nil
}
