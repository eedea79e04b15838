// Package cachedreread is weak: every attempt reads the manager's cache, which may hold the
// same old version for the whole retry.
package cachedreread

import (
	"context"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		var widget widgetv1.Widget
		if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
			return err
		}
		widget.Status.ObservedGeneration = widget.Generation
		return r.Status().Update(ctx, &widget) // want "staleretry/cached"
	}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, nil
}
