// Package logsother: where the write fails, the code logs the error that it was about to save.
package logsother

import (
	"context"
	"errors"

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
	invalid := errors.New("no image")
	w.Status.Phase = "Invalid"
	if err := r.Status().Update(ctx, w); err != nil {
		ctrl.LoggerFrom(ctx).Error(invalid, "the widget is invalid")
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}
