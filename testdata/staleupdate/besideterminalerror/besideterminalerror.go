// Package besideterminalerror is wrong: the status write is best effort beside another error, but that error is
// terminal, so nothing requeues and the Failed phase is lost.
package besideterminalerror

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Spec.Image == "" {
		widget.Status.Phase = "Failed"
		_ = r.Status().Update(ctx, widget) // want "staleupdate/dropped"
		return ctrl.Result{}, reconcile.TerminalError(errors.New("no image"))
	}
	return ctrl.Result{}, nil
}
