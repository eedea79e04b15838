// Package twofiles is wrong in two files. Here a method adds the finalizer, and neither it nor
// its caller looks at deletion.
package twofiles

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
	if err := r.protect(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.protectSettings(ctx, req.NamespacedName)
}

func (r *Reconciler) protect(ctx context.Context, widget *widgetv1.Widget) error {
	if controllerutil.ContainsFinalizer(widget, finalizer) {
		return nil
	}
	controllerutil.AddFinalizer(widget, finalizer) // want "finalizeradd/deleting"
	return r.Update(ctx, widget)
}
