// Package twodefers is wrong twice: each branch defers a write and drops its error.
package twodefers

import (
	"context"
	widgetv1 "example.com/operator/api/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type R struct{ client.Client }

func (r *R) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Replicas > 0 {
		defer func() { w.Status.Phase = "a"; _ = r.Status().Update(ctx, w) }() // want "staleupdate/dropped"
	} else {
		defer func() { w.Status.Phase = "b"; _ = r.Status().Update(ctx, w) }() // want "staleupdate/dropped"
	}
	return ctrl.Result{}, nil
}
