// Package oksameoptin is right: both branches test the same field of the spec, so a Widget that
// reaches the add is not being deleted.
package oksameoptin

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

const cleanupFinalizer = "example.com/cleanup"

type OptInReconciler struct {
	client.Client
}

func (r *OptInReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := client.MergeFrom(widget.DeepCopy())
	if widget.Spec.Image != "" && widget.DeletionTimestamp != nil {
		controllerutil.RemoveFinalizer(widget, cleanupFinalizer)
		return ctrl.Result{}, r.Patch(ctx, widget, before)
	}
	if widget.Spec.Image != "" && controllerutil.AddFinalizer(widget, cleanupFinalizer) {
		return ctrl.Result{}, r.Patch(ctx, widget, before)
	}
	return ctrl.Result{}, nil
}
