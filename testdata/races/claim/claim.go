// Package claim works on a Widget only if it is the first to claim it.
package claim

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/races/build"
)

type Reconciler struct {
	client.Client
	Holder string
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if len(widget.Finalizers) > 0 || !widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.AddFinalizer(widget, "claim.example.com/"+r.Holder)
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, build.Run(widget))
}
