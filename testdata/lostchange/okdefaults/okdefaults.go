// Package okdefaults is right: defaults set in memory are meant to be left out of a fresh read and write, and a copy is no change.
package okdefaults

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
	widget.Spec.Replicas = max(widget.Spec.Replicas, 1)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, err
	}
	metav1.SetMetaDataLabel(&widget.ObjectMeta, "example.com/seen", "true")
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	var latest widgetv1.Widget
	widget.DeepCopyInto(&latest)
	if err := r.Get(ctx, req.NamespacedName, &latest); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, &latest)
}
