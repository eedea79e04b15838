// Package oknoreply is correct: the status is set again after a write that succeeds, and one that fails erases nothing.
package oknoreply

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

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
	r.scale(ctx, widget)
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Reconciler) scale(ctx context.Context, widget *widgetv1.Widget) {
	widget.Status.Phase = "Scaling"
	widget.Spec.Replicas = 2
	if err := r.Update(ctx, widget); err != nil {
		return
	}
	widget.Status.Phase = "Scaled"
}
