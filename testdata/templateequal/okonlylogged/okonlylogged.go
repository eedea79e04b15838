// Package okonlylogged is correct: the write does not depend on the comparisons.
package okonlylogged

import (
	"context"
	"maps"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, live := &widgetv1.Widget{}, &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	if !reflect.DeepEqual(live.Spec.Template, widget.Spec.Template) {
		ctrl.Log.Info("the template has drifted")
	}
	isSame := maps.Equal(live.Spec.Template.Annotations, widget.Spec.Template.Annotations)
	ctrl.Log.Info("scaling", "sameAnnotations", isSame)
	base := client.MergeFrom(live.DeepCopy())
	live.Spec.Replicas = &widget.Spec.Replicas
	return ctrl.Result{}, r.Patch(ctx, live, base)
}
