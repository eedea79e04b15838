// Package wrongmap is wrong: the keys it keeps come from the Deployment's own annotations, so
// those on the live template are still lost.
package wrongmap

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
	merged := map[string]string{}
	maps.Copy(merged, live.Annotations)
	merged["example.com/image"] = widget.Spec.Image
	live.Spec.Template.Annotations = merged // want "templateassign"
	return ctrl.Result{}, r.Update(ctx, live)
}
