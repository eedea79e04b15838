// Package rawappend is wrong: the finalizer is appended whenever the spec has changed, with no
// test of whether it is already in the list.
package rawappend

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
	if widget.Status.ObservedGeneration != widget.Generation {
		widget.Finalizers = append(widget.Finalizers, finalizer) // want "finalizeradd/duplicate"
		if err := r.Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.ObservedGeneration = widget.Generation
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}
