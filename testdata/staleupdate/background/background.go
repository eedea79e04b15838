// Package background is wrong twice: a goroutine and a deferred closure each lose a Conflict.
package background

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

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
	defer func() {
		if err := r.Update(ctx, widget); err != nil { // want "staleupdate/dropped"
			ctrl.LoggerFrom(ctx).Info("not saved")
		}
	}()
	go func() {
		_ = r.Status().Update(ctx, widget) // want "staleupdate/dropped"
	}()
	return ctrl.Result{}, nil
}
