// Package twowrites is wrong twice: both writes of the cached object return a Conflict as a
// failure. One has options and comments inside an if statement, and the other is part of a
// return statement.
package twowrites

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
	if widget.Spec.Replicas == 0 {
		widget.Spec.Replicas = 1
		if err := r.Update(ctx, widget /* now defaulted */, client.FieldOwner("widgets")); err != nil { // want "staleupdate/returned"
			// The status must not describe a default that was never saved.
			return ctrl.Result{}, err // the queue backs off
		}
	}

	widget.Status.ObservedGeneration = widget.Generation
	return ctrl.Result{}, r.Status().Update(ctx, widget) // want "staleupdate/returned"
}
