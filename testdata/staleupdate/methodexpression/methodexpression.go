// Package methodexpression is wrong: the write is spelled as a method expression, and its error is dropped.
package methodexpression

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
	widget.Spec.Image = "app"
	_ = client.Client.Update(r.Client, ctx, widget) // want "staleupdate/dropped"
	return ctrl.Result{}, nil
}
