// Package taintedowner is wrong: the live template is replaced by the Widget's. Earlier, an
// unseen function was given the Widget together with a live workload, which does not put any
// live key into the Widget.
package taintedowner

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type AuditedReconciler struct {
	client.Client
	Audit func(owner, owned client.Object)
}

func (r *AuditedReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	owned := &appsv1.DeploymentList{}
	if err := r.List(ctx, owned, client.InNamespace(widget.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	for i := range owned.Items {
		r.Audit(widget, &owned.Items[i])
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	before := client.MergeFrom(live.DeepCopy())
	live.Spec.Template = *widget.Spec.Template.DeepCopy() // want "templateassign"
	return ctrl.Result{}, r.Patch(ctx, live, before)
}
