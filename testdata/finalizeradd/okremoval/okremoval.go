// Package okremoval is right: the append joins the two halves of the list around the
// finalizer, so it removes an element.
package okremoval

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

const finalizer = "example.com/cleanup"

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	for i, name := range widget.Finalizers {
		if name == finalizer {
			widget.Finalizers = append(widget.Finalizers[:i], widget.Finalizers[i+1:]...)
			return ctrl.Result{}, r.Update(ctx, widget)
		}
	}
	return ctrl.Result{}, nil
}
