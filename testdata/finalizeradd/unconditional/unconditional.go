// Package unconditional is wrong: deletion is ruled out, but the finalizer is added and the
// object written on every pass, present or not.
package unconditional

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
	if !widget.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(widget, finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	controllerutil.AddFinalizer(widget, finalizer) // want "finalizeradd/everypass"
	if err := r.Update(ctx, widget /* nothing else changed */, client.FieldOwner("widgets")); err != nil {
		// Nothing may be created before the finalizer is saved.
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}
