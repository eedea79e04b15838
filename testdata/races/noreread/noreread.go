// Package noreread retries a Conflict with the version that caused it.
package noreread

import (
	"context"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == "Ready" {
		return ctrl.Result{}, nil
	}
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return r.Status().Update(ctx, widget)
	})
}
