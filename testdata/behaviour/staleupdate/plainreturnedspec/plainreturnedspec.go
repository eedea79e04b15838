// Package plainreturnedspec: a widget with no image gets the default, and an image that a user sets
// meanwhile wins.
package plainreturnedspec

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
	if err := r.setDefaults(ctx, w); err != nil {
		return ctrl.Result{}, fmt.Errorf("setting defaults: %w", err)
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) setDefaults(ctx context.Context, w *widgetv1.Widget) error {
	if w.Spec.Image != "" {
		return nil
	}
	w.Spec.Image = "app:stable"
	return r.Update(ctx, w)
}
