// Package okphase is right: the deletion test is behind the name of a phase.
package okphase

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
	switch phaseOf(widget) {
	case "Paused", "Deleting":
		return ctrl.Result{}, nil
	}
	if controllerutil.AddFinalizer(widget, "example.com/cleanup") {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

func phaseOf(widget *widgetv1.Widget) string {
	if widget.Spec.Replicas == 0 {
		return "Paused"
	}
	if widget.DeletionTimestamp != nil {
		return "Deleting"
	}
	return "Running"
}
