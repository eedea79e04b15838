// Package okstrangertested is right: the guard is on an object of unknown origin, which is then read again.
package okstrangertested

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
	Widget func() *widgetv1.Widget
}

func (r *Reconciler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	known := r.Widget()
	if controllerutil.ContainsFinalizer(known, finalizer) {
		return ctrl.Result{}, nil
	}
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(known), widget); err != nil || !widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, err
	}
	controllerutil.AddFinalizer(widget, finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
