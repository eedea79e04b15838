// Package oknil is correct: the caller tests for nil.
package oknil

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) fetch(ctx context.Context, key client.ObjectKey) (*widgetv1.Widget, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, key, widget); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return widget, nil
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.fetch(ctx, req.NamespacedName)
	if err != nil || widget == nil {
		return ctrl.Result{}, err
	}
	ctrl.LoggerFrom(ctx).Info("reconciling", "image", widget.Spec.Image)
	return ctrl.Result{}, nil
}
