// Package rereadafterconflict is wrong: after a Conflict the widget is read again into the same
// variable, so the second Update saves nothing and reports success.
package rereadafterconflict

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type SecondTryReconciler struct {
	client.Client
}

func (r *SecondTryReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Spec.Replicas = 3
	err := r.Update(ctx, widget)
	if !apierrors.IsConflict(err) {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil { // want "lostchange"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, widget)
}
