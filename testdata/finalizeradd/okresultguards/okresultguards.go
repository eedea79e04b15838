// Package okresultguards is right: the add runs only on an object that is not being deleted,
// and its result decides whether to write.
package okresultguards

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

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
	var changed bool
	if widget.DeletionTimestamp.IsZero() {
		changed = controllerutil.AddFinalizer(widget, finalizer)
	} else {
		changed = controllerutil.RemoveFinalizer(widget, finalizer)
	}
	if changed {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}
