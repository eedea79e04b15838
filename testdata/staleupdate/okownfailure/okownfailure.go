// Package okownfailure is correct: the helper answers a failed write with a request to run again.
package okownfailure

import (
	"context"
	"time"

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
	if again := r.save(ctx, widget); again != nil {
		return *again, nil
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) save(ctx context.Context, widget *widgetv1.Widget) *ctrl.Result {
	widget.Status.Phase = "Ready"
	if r.Status().Update(ctx, widget) != nil {
		return &ctrl.Result{RequeueAfter: time.Second}
	}
	return nil
}
