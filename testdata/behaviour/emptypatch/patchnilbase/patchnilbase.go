// Package patchnilbase: the patch neither fails on someone else's write nor undoes it.
package patchnilbase

import (
	"context"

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
	var old *widgetv1.Widget
	w.Spec.Image = "app:stable"
	old = w.DeepCopy()
	return ctrl.Result{}, r.Patch(ctx, w, client.MergeFrom(old))
}
