// Package okcollectedmap is right: a map that is collected from another has no order.
package okcollectedmap

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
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
	built := &appsv1.Deployment{}
	built.Spec.Template.Labels = maps.Collect(maps.All(widget.Labels))
	return ctrl.Result{}, r.Create(ctx, built)
}
