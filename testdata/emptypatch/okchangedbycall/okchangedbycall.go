// Package okchangedbycall is right: a call between the copy and the patch changes the object.
package okchangedbycall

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
	patch := client.MergeFrom(widget.DeepCopy())
	applyDefaults(&widget.Spec)
	return ctrl.Result{}, r.Patch(ctx, widget, patch)
}

func applyDefaults(spec *widgetv1.WidgetSpec) {
	if spec.Replicas == 0 {
		spec.Replicas = 1
	}
}
