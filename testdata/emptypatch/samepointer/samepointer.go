// Package samepointer is wrong: the base of the patch is the patched object itself, so the two
// never differ.
package samepointer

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
	if widget.Spec.Replicas > 0 {
		return ctrl.Result{}, nil
	}
	patch := client.MergeFrom(widget) // want "emptypatch"
	widget.Spec.Replicas = 1
	return ctrl.Result{}, r.Patch(ctx, widget, patch)
}
