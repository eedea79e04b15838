// Package inner is wrong, and has no fix: its caller would take a quiet requeue for success.
package inner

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
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, widget) // want "staleupdate/returned"
}

type Outer struct {
	inner *Reconciler
	done  int
}

func (o *Outer) Run(ctx context.Context, req ctrl.Request) {
	if _, err := o.inner.Reconcile(ctx, req); err == nil {
		o.done++
	}
}
