// Package okmirrored is correct: the change only repeats in memory what a fresh read and write have saved.
package okmirrored

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	latest := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, latest); err != nil {
		return ctrl.Result{}, err
	}
	latest.Status.Phase = "Ready"
	if err := r.Status().Update(ctx, latest); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = "Ready"
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = 1
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
