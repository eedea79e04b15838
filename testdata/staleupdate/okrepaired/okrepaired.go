// Package okrepaired loses nothing: a goroutine only logs the failure of its write, but the pass that
// starts it has seen a finalizer, and so requeues. The next pass starts it again.
package okrepaired

import (
	"context"
	"time"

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
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if controllerutil.ContainsFinalizer(widget, finalizer) {
		go r.release(ctx, widget.DeepCopy())
	}
	if len(widget.Finalizers) > 0 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) release(ctx context.Context, widget *widgetv1.Widget) {
	controllerutil.RemoveFinalizer(widget, finalizer)
	if err := r.Update(ctx, widget); err != nil {
		ctrl.LoggerFrom(ctx).V(1).Info("not released yet", "cause", err)
	}
}
