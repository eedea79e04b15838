// Package okstatusget is right: a Get of the status subresource always goes to the API server,
// and fills its second object with the whole stored object.
package okstatusget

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

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := r.SubResource("status").Get(ctx, widget, widget); err != nil {
			return err
		}
		widget.Status.Phase = "Ready"
		return r.Status().Update(ctx, widget)
	})
}
