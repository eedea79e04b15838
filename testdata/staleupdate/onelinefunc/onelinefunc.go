// Package onelinefunc is wrong: a one-line function drops the error. Any fix offered must parse.
package onelinefunc

import (
	"context"

	widgetv1 "example.com/operator/api/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.save(ctx, w)
	return ctrl.Result{}, nil
}
func (r *Reconciler) save(ctx context.Context, w *widgetv1.Widget) { _ = r.Status().Update(ctx, w) } // want "staleupdate/dropped"
