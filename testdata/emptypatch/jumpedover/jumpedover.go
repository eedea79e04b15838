// Package jumpedover is wrong, and has no fix: a goto may not jump over the declaration of an earlier copy.
package jumpedover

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
	if widget.Spec.Image != "" {
		goto done
	}
	widget.Spec.Image = "app"
	if err := r.Patch(ctx, widget, client.MergeFrom(widget)); err != nil { // want "emptypatch"
		return ctrl.Result{}, err
	}
done:
	return ctrl.Result{}, nil
}
