// Package okflaggedbymethod is right: a failed write sets a flag through a method, and the flag brings
// a requeue.
package okflaggedbymethod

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
	pass := &progress{}
	widget.Status.Phase = "Ready"
	if err := r.Status().Update(ctx, widget); err != nil {
		pass.tryAgain()
	}
	if pass.again {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, nil
}

type progress struct{ again bool }

func (p *progress) tryAgain() { p.again = true }
