// Package onlyaddguarded is wrong: the helper only appends a missing finalizer, but the write after it is
// sent on every pass and saves nothing else.
package onlyaddguarded

import (
	"context"
	"slices"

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
	if !widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	protect(widget)
	return ctrl.Result{}, client.IgnoreNotFound(r.save(ctx, widget))
}

func protect(widget *widgetv1.Widget) {
	if !slices.Contains(widget.Finalizers, "example.com/cleanup") {
		widget.Finalizers = append(widget.Finalizers, "example.com/cleanup") // want "finalizeradd/everypass"
	}
}

func (r *Reconciler) save(ctx context.Context, widget *widgetv1.Widget) error {
	return r.Update(ctx, widget)
}
