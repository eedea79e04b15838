// Package undererrortest is wrong: the delay is returned with an error that was just tested to
// be non-nil, so the delay is ignored.
package undererrortest

import (
	"context"
	"time"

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
	widget.Status.Phase = "Ready"
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err // want "resulterror"
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil
}
