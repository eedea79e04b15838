// Package finalizergone: a child's failed write is only logged, and the same pass then lets its owner go.
package finalizergone

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(w, "example.com/pause") {
		return ctrl.Result{}, nil
	}
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, err
	}
	d.Spec.Paused = true
	if err := r.Update(ctx, d); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "cannot pause the deployment")
	}
	controllerutil.RemoveFinalizer(w, "example.com/pause")
	return ctrl.Result{}, r.Update(ctx, w)
}
