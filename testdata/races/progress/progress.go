// Package progress moves the status one phase further on every pass.
package progress

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

var next = map[string]string{"": "Pending", "Pending": "Running", "Running": "Done"}

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == "Done" {
		return ctrl.Result{}, nil
	}
	widget.Status.Phase = next[widget.Status.Phase]
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
