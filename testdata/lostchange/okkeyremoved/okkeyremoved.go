// Package okkeyremoved is right: the annotation is gone after the first call of forget, so the
// second call sends nothing and erases nothing.
package okkeyremoved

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
	if err := r.forget(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	patch := client.MergeFrom(widget.DeepCopy())
	widget.Status.Phase = "Ready"
	if err := r.forget(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Patch(ctx, widget, patch)
}

func (r *Reconciler) forget(ctx context.Context, widget *widgetv1.Widget) error {
	if _, ok := widget.Annotations["example.com/waiting"]; !ok {
		return nil
	}
	patch := client.MergeFrom(widget.DeepCopy())
	delete(widget.Annotations, "example.com/waiting")
	return r.Patch(ctx, widget, patch)
}
