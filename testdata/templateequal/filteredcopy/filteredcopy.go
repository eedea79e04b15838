// Package filteredcopy is wrong: the comparison leaves out one key, and any other foreign one is drift.
package filteredcopy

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
	annotations := maps.Clone(live.Spec.Template.Annotations)
	delete(annotations, "example.com/restarted")
	if maps.Equal(annotations, widget.Spec.Template.Annotations) { // want "templateequal"
		return ctrl.Result{}, nil
	}
	live.Spec.Template.Annotations = widget.Spec.Template.Annotations
	return ctrl.Result{}, r.Update(ctx, live)
}
