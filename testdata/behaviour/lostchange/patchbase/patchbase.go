// Package patchbase: the observed generation is saved, although the status patch takes its base after the finalizer's write.
package patchbase

import (
	"context"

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
	w.Status.ObservedGeneration = w.Generation
	if w.DeletionTimestamp.IsZero() && controllerutil.AddFinalizer(w, "example.com/cleanup") {
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	base := w.DeepCopy()
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Patch(ctx, w, client.MergeFrom(base))
}
