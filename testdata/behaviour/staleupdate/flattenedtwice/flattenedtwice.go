// Package flattenedtwice: a failure to save the status is turned into text at two levels, and returned.
package flattenedtwice

import (
	"context"
	"fmt"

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
	if err := r.markReady(ctx, w); err != nil {
		return ctrl.Result{}, fmt.Errorf("marking the widget: %v", err)
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) markReady(ctx context.Context, w *widgetv1.Widget) error {
	w.Status.Phase = "Ready"
	if err := r.Status().Update(ctx, w); err != nil {
		return fmt.Errorf("saving the status: %v", err)
	}
	return nil
}
