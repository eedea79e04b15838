// Package refreshnil: both the phase and the image are stored in the end.
package refreshnil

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
	var target *widgetv1.Widget
	updated := w.DeepCopy()
	updated.Status.Phase = "Ready"
	if err := r.Status().Update(ctx, updated); err != nil {
		return ctrl.Result{}, err
	}
	target = w
	target.Spec.Image = "app:stable"
	return ctrl.Result{}, r.Update(ctx, target)
}
