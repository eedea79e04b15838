// Package okresultguard is right: a step asks for a requeue if the widget is being deleted, and that ends the pass.
package okresultguard

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if result := leave(widget); !result.IsZero() {
		return result, nil
	}
	if controllerutil.AddFinalizer(widget, "example.com/cleanup") {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

func leave(widget *widgetv1.Widget) ctrl.Result {
	if !widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{RequeueAfter: time.Second}
	}
	return ctrl.Result{}
}
