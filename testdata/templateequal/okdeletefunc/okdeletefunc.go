// Package okdeletefunc is right: only the desired keys are compared.
package okdeletefunc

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
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	desired, own := widget.Spec.Template.Annotations, maps.Clone(live.Spec.Template.Annotations)
	maps.DeleteFunc(own, func(key, _ string) bool { return desired[key] == "" })
	if maps.Equal(own, desired) {
		return ctrl.Result{}, nil
	}
	base := live.DeepCopy()
	maps.Copy(live.Spec.Template.Annotations, desired)
	return ctrl.Result{}, r.Patch(ctx, live, client.MergeFrom(base))
}
