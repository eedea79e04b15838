// Package readfirst needs the Widget's ServiceAccount before it will remove its finalizer.
package readfirst

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

const finalizer = "example.com/cleanup"

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	account := client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Template.Spec.ServiceAccountName}
	if err := r.Get(ctx, account, &corev1.ServiceAccount{}); err != nil {
		return ctrl.Result{}, err
	}
	if !widget.DeletionTimestamp.IsZero() {
		if controllerutil.RemoveFinalizer(widget, finalizer) {
			return r.update(ctx, widget)
		}
		return ctrl.Result{}, nil
	}
	if controllerutil.AddFinalizer(widget, finalizer) {
		return r.update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) update(ctx context.Context, widget *widgetv1.Widget) (ctrl.Result, error) {
	err := r.Update(ctx, widget)
	if apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, client.IgnoreNotFound(err)
}
