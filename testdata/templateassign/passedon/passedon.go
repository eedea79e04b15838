// Package passedon is wrong. The Deployment's own annotations are compared and replaced too, and one fix serves both.
package passedon

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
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
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if maps.Equal(live.Annotations, widget.Annotations) {
		return ctrl.Result{}, nil
	}
	live.Annotations = widget.Annotations
	live.Spec.Template = widget.Spec.Template // want "templateassign"
	return ctrl.Result{}, r.Update(ctx, live)
}
