// Package oneliners is wrong twice, in functions that stand on one line.
package oneliners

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
	widget.Status.Phase = "Ready"
	defer func() { _ = r.Status().Update(ctx, widget) }() // want "staleupdate/dropped"
	return ctrl.Result{}, nil
}

type Labeller struct{ client.Client }

func (l Labeller) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return l.label(ctx)
}

func (l Labeller) label(ctx context.Context) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := l.Get(ctx, client.ObjectKey{Name: "only"}, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Spec.Image = "app"
	return ctrl.Result{}, l.Update(ctx, widget) // want "staleupdate/returned"
}
