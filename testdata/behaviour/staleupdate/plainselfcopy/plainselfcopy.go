// Package plainselfcopy: both the phase and the label are stored in the end.
package plainselfcopy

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
	updated := w.DeepCopy()
	updated.Status.Phase = "Ready"
	if err := r.Status().Update(ctx, updated); err != nil {
		return ctrl.Result{}, err
	}
	w.Labels = map[string]string{"example.com/state": "ready"}
	return ctrl.Result{}, r.Update(ctx, w)
}
