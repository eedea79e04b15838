// Package onekeydeleted is wrong: one known key is deleted from the live annotations, but every
// other foreign key still looks like drift.
package onekeydeleted

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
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
	seen := live.Spec.Template.Annotations
	delete(seen, "example.com/bounced")
	if !equality.Semantic.DeepEqual(seen, widget.Spec.Template.Annotations) { // want "templateequal"
		return ctrl.Result{}, r.Delete(ctx, live)
	}
	return ctrl.Result{}, nil
}
