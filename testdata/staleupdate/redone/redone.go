// Package redone is wrong, but loses no write: the call whose error is dropped is made again, and that error is returned.
package redone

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
	_ = r.sync(ctx, req)
	return ctrl.Result{}, r.sync(ctx, req)
}

func (r *Reconciler) sync(ctx context.Context, req ctrl.Request) error {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return err
	}
	return r.Update(ctx, widget) // want "staleupdate/returned"
}
