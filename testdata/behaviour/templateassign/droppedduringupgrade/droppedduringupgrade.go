// Package droppedduringupgrade: an annotation that left the widget while no operator was running is
// removed from the pods.
package droppedduringupgrade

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
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	if maps.Equal(live.Spec.Template.Annotations, w.Spec.Template.Annotations) {
		return ctrl.Result{}, nil
	}
	live.Spec.Template.Annotations = w.Spec.Template.Annotations
	return ctrl.Result{}, r.Update(ctx, live)
}
