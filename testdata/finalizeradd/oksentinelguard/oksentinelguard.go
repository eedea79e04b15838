// Package oksentinelguard is right: a helper turns the deletion test into a sentinel error.
package oksentinelguard

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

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
	if errors.Is(check(widget), errLeaving) {
		return ctrl.Result{}, nil
	}
	if controllerutil.AddFinalizer(widget, "example.com/cleanup") {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

var errLeaving = errors.New("the widget is being deleted")

func check(widget *widgetv1.Widget) error {
	if widget.DeletionTimestamp != nil {
		return errLeaving
	}
	return nil
}
