// Package savedonotherbranch is wrong: one branch saves the phase and returns, and on the other the
// Update erases it.
package savedonotherbranch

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
	if widget.Spec.Image != "" {
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	widget.Spec.Image = "app:1"
	if err := r.Update(ctx, widget); err != nil { // want "lostchange"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
