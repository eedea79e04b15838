// Package plainlatecopy: the patch of the status neither fails on someone else's write nor undoes it.
package plainlatecopy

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
	w.Status.Phase = "Ready"
	w.Status.Ready = w.Spec.Replicas
	before := w.DeepCopy()
	return ctrl.Result{}, r.Status().Patch(ctx, w, client.MergeFrom(before))
}
