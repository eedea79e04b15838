// Package viagetobjectmeta is wrong: the live template's annotations are reached through
// GetObjectMeta and compared exactly.
package viagetobjectmeta

import (
	"context"
	"reflect"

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
		return ctrl.Result{}, err
	}
	if !reflect.DeepEqual(live.Spec.Template.GetObjectMeta().GetAnnotations(), widget.Spec.Template.Annotations) { // want "templateequal"
		return ctrl.Result{}, r.Delete(ctx, live)
	}
	return ctrl.Result{}, nil
}
