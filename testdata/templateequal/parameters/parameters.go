// Package parameters is wrong: a helper that sees only two maps compares them, so the fix goes to its call.
package parameters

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
	if same(live.Spec.Template.Annotations, widget.Spec.Template.Annotations) {
		return ctrl.Result{}, nil
	}
	live.Spec.Template.Annotations = widget.Spec.Template.Annotations
	return ctrl.Result{}, r.Update(ctx, live)
}

func same(have, want map[string]string) bool {
	return maps.Equal(have, want) // want "templateequal"
}
