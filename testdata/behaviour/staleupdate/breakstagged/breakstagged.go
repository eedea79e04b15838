// Package breakstagged: the file behind the tag "enterprise", which uses setPhase as a value, still
// builds.
package breakstagged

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
	r.setPhase(ctx, w)
	return ctrl.Result{}, nil
}

func (r *Reconciler) setPhase(ctx context.Context, w *widgetv1.Widget) {
	w.Status.Phase = "Ready"
	_ = r.Status().Update(ctx, w)
}
