// Package guardfirst decides to start the work, and then adds its finalizer in another function.
// A stale decision is stopped only because the Widget keeps its old version.
package guardfirst

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/races/build"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !widget.DeletionTimestamp.IsZero() || widget.Status.Phase != "" {
		return ctrl.Result{}, nil
	}
	if err := r.protect(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = "Started"
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, build.Run(widget))
}

func (r *Reconciler) protect(ctx context.Context, widget *widgetv1.Widget) error {
	if controllerutil.AddFinalizer(widget, "example.com/cleanup") {
		return r.Update(ctx, widget)
	}
	return nil
}
