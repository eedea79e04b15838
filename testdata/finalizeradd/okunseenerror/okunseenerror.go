// Package okunseenerror is not known to be wrong: a function that cannot be seen has the object, and
// its error may be the guard.
package okunseenerror

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	Admit func(*widgetv1.Widget) error
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Admit(widget); err != nil {
		return ctrl.Result{}, err
	}
	if controllerutil.AddFinalizer(widget, "example.com/cleanup") {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}
