// Package oknofinalizer is right: the reconciler has no finalizer to remove, so the early return
// holds nothing up.
package oknofinalizer

import (
	"context"

	corev1 "k8s.io/api/core/v1"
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
	key := client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Template.Spec.ServiceAccountName}
	if err := r.Get(ctx, key, &corev1.ServiceAccount{}); err != nil {
		return ctrl.Result{}, err
	}
	if !widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	base := widget.DeepCopy()
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Patch(ctx, widget, client.MergeFrom(base))
}
