// Package okcallerguards is right: the method adds and writes without a test, but its only
// caller has ruled out both deletion and presence.
package okcallerguards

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
	if terminating(widget) {
		controllerutil.RemoveFinalizer(widget, finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if !controllerutil.ContainsFinalizer(widget, finalizer) {
		return ctrl.Result{}, r.protect(ctx, widget)
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) protect(ctx context.Context, widget *widgetv1.Widget) error {
	controllerutil.AddFinalizer(widget, finalizer)
	return r.Update(ctx, widget)
}

func terminating(object client.Object) bool {
	return !object.GetDeletionTimestamp().IsZero()
}
