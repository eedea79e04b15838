// Package globalfunction is wrong: the write stands in a package-level function variable, kept
// so that tests can replace it.
package globalfunction

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

var storeWidget = func(ctx context.Context, c client.Client, widget *widgetv1.Widget) error {
	return c.Update(ctx, widget) // want "staleupdate/returned"
}

type SeamReconciler struct {
	client.Client
}

func (r *SeamReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Spec.Replicas = 1
	return ctrl.Result{}, storeWidget(ctx, r.Client, widget)
}
