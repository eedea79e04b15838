// Package onlyondrift: the status is only written by the pass whose helper has changed the child.
package onlyondrift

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
	if changed, err := r.pause(ctx, req.NamespacedName); err != nil || !changed {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *Reconciler) pause(ctx context.Context, key client.ObjectKey) (changed bool, err error) {
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, key, d); err != nil {
		return false, err
	}
	if d.Spec.Paused {
		return false, nil
	}
	d.Spec.Paused = true
	return true, r.Update(ctx, d)
}
