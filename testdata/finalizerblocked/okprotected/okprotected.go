// Package okprotected is right: the reconciler holds the ServiceAccount with a finalizer until
// the Widget lets go of it.
package okprotected

import (
	"context"

	corev1 "k8s.io/api/core/v1"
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
	account := &corev1.ServiceAccount{}
	key := client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Template.Spec.ServiceAccountName}
	if err := r.Get(ctx, key, account); err != nil {
		return ctrl.Result{}, err
	}
	hold := "example.com/" + string(widget.UID)
	if !widget.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(widget, finalizer)
		if err := r.Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
		controllerutil.RemoveFinalizer(account, hold)
		return ctrl.Result{}, r.Update(ctx, account)
	}
	if account.DeletionTimestamp.IsZero() && controllerutil.AddFinalizer(account, hold) {
		if err := r.Update(ctx, account); err != nil {
			return ctrl.Result{}, err
		}
	}
	if controllerutil.AddFinalizer(widget, finalizer) {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}
