// Package okunreachable is right: the callers that drop the error cannot reach the write, or bring a reconcile anyway.
package okunreachable

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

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
	_ = r.sync(ctx, widget, "dex")
	_ = r.apply(ctx, widget)
	return ctrl.Result{}, nil
}

func (r *Reconciler) sync(ctx context.Context, widget *widgetv1.Widget, component string) error {
	if component == "server" {
		return r.Update(ctx, widget)
	}
	return nil
}

func (r *Reconciler) apply(ctx context.Context, widget *widgetv1.Widget, options ...func(*bool)) error {
	update := false
	for _, option := range options {
		option(&update)
	}
	if update {
		return r.Update(ctx, widget)
	}
	return nil
}

func (r *Reconciler) Filter() predicate.Predicate {
	return predicate.Funcs{CreateFunc: func(e event.CreateEvent) bool {
		_ = r.Update(context.Background(), e.Object)
		return true
	}}
}
