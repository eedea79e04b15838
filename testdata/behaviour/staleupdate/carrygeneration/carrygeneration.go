// Package carrygeneration: the default that a pass saves reaches the Deployment, and is not just marked as observed.
package carrygeneration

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
	if w.Status.ObservedGeneration == w.Generation {
		return ctrl.Result{}, nil
	}
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, err
	}
	base := d.DeepCopy()
	d.Spec.Template.Spec.Containers[0].Image = w.Spec.Image
	if err := r.Patch(ctx, d, client.MergeFrom(base)); err != nil {
		return ctrl.Result{}, err
	}
	if w.Spec.Image == "app:latest" {
		pinned := w.DeepCopy()
		pinned.Spec.Image = "app:2"
		if err := r.Update(ctx, pinned); err != nil {
			return ctrl.Result{}, err
		}
	}
	w.Status.ObservedGeneration = w.Generation
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
