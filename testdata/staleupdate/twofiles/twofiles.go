// Package twofiles is wrong in two files: each writes a cached object and lets a Conflict
// reach the queue as an error.
package twofiles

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
	ready, err := r.scale(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = ready
	err = r.Status().Update(ctx, widget) // want "staleupdate/returned"
	return ctrl.Result{}, err
}
