// Package okeitherchange is right: the pass that sets the phase never makes the Update that would
// erase it.
package okeitherchange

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
	ready := widget.Spec.Image != ""
	if ready {
		widget.Status.Phase = "Ready"
	}
	if !ready {
		widget.Spec.Image = "app:1"
		if err := r.Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
