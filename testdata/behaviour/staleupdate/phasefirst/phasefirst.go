// Package phasefirst: the pass saves a phase first, and no pass in that phase makes the write that follows.
package phasefirst

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase == "Paused" {
		return ctrl.Result{}, nil
	}
	w.Status.Phase = "Paused"
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, err
	}
	d.Spec.Paused = true
	return ctrl.Result{}, r.Update(ctx, d)
}
