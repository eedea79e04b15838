// Package worksfirst is wrong, and has no fix: a guard on the add would skip the work before its write.
package worksfirst

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	Register func(name string)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(widget, "example.com/cleanup") { // want "finalizeradd/deleting"
		r.Register(req.Name)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}
