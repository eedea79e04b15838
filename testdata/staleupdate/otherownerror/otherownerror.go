// Package otherownerror is wrong: the error type that it looks for is its own, and no Conflict is one.
package otherownerror

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = "Ready"
	err := r.Status().Update(ctx, widget) // want "staleupdate/returned"
	if waiting := (*waitError)(nil); errors.As(err, &waiting) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

type waitError struct{}

func (*waitError) Error() string { return "waiting" }
