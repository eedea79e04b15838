// Package example is a small operator with the four bugs that reconcilers keep having.
package example

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

const finalizer = "example.com/cleanup"

// Reconciler runs a Deployment for each Widget.
type Reconciler struct {
	client.Client
}

// Reconcile brings a Widget's Deployment up to date.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	controllerutil.AddFinalizer(widget, finalizer)
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.syncDeployment(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Reconciler) syncDeployment(ctx context.Context, widget *widgetv1.Widget) error {
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), live); err != nil {
		return client.IgnoreNotFound(err)
	}
	if maps.Equal(live.Spec.Template.Annotations, widget.Spec.Template.Annotations) {
		return nil
	}
	live.Spec.Template = widget.Spec.Template
	return r.Update(ctx, live)
}
