// Package okguardlist is right: the loop has at least one turn, and that tests the deletion timestamp.
package okguardlist

import (
	"context"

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
	for _, skips := range []func(*widgetv1.Widget) bool{isLeaving} {
		if skips(widget) {
			return ctrl.Result{}, nil
		}
	}
	if controllerutil.AddFinalizer(widget, "example.com/cleanup") {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

func isLeaving(widget *widgetv1.Widget) bool { return widget.DeletionTimestamp != nil }
