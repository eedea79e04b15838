// Package eitherwrite only returns its Conflicts: one bool picks one of the two writes, so no pass makes both.
package eitherwrite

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
	paused := widget.Spec.Replicas == 0
	if paused {
		marked := widget.DeepCopy()
		marked.Status.Phase = "Paused"
		if err := r.Status().Update(ctx, marked); err != nil { // want "staleupdate/returned"
			return ctrl.Result{}, err
		}
	}
	if !paused {
		widget.Status.Phase = "Running"
		if err := r.Status().Update(ctx, widget); err != nil { // want "staleupdate/returned"
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
