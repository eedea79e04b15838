// Package afterunknowncalls is wrong: neither an earlier test of the status nor an unknown call whose value is only logged guards the add.
package afterunknowncalls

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
	Describe func(client.Object) string
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == "" {
		widget.Status.Phase = "New"
	}
	ctrl.LoggerFrom(ctx).Info("reconciling", "widget", r.Describe(widget))
	controllerutil.AddFinalizer(widget, finalizer) // want "finalizeradd/everypass"
	err := r.Update(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil
}
