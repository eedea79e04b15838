// Package samecontext: a unit test whose mock expects the very context that it passed in still passes.
package samecontext

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Phase != "Ready" {
		w.Status.Phase = "Ready"
		if err := r.Status().Update(ctx, w); err != nil {
			log.FromContext(ctx).Error(err, "saving the phase")
		}
	}
	return ctrl.Result{}, nil
}
