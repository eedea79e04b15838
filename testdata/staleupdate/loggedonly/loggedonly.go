// Package loggedonly is wrong: a method with no result only logs the failed write, and
// Reconcile then reports success without a requeue.
package loggedonly

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.setPhase(ctx, widget, "Ready")
	return ctrl.Result{}, nil
}

func (r *Reconciler) setPhase(ctx context.Context, widget *widgetv1.Widget, phase string) {
	widget.Status.Phase = phase
	if err := r.Status().Update(ctx, widget); err != nil { // want "staleupdate/dropped"
		ctrl.LoggerFrom(ctx).Info("phase not saved", "reason", err)
	}
}
