// Package terminalafter: one caller of a shared save goes on to an error that is not retried.
package terminalafter

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Image == "" {
		w.Status.Phase = "Invalid"
		_ = r.save(ctx, w)
		return ctrl.Result{}, reconcile.TerminalError(errors.New("no image"))
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.save(ctx, w)
}

func (r *Reconciler) save(ctx context.Context, w *widgetv1.Widget) error {
	err := r.Status().Update(ctx, w)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "cannot save the status")
	}
	return err
}
