// Package okcreateflag is right: the template is replaced only if a flag in a struct says that the
// Deployment is missing.
package okcreateflag

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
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
	deployment := &appsv1.Deployment{}
	err := r.Get(ctx, req.NamespacedName, deployment)
	if client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	work := &plan{}
	if apierrors.IsNotFound(err) {
		work.create = true
	}
	if work.create {
		deployment.Spec.Template = widget.Spec.Template
	}
	deployment.Spec.Replicas = &widget.Spec.Replicas
	if work.create {
		return ctrl.Result{}, r.Create(ctx, deployment)
	}
	return ctrl.Result{}, r.Update(ctx, deployment)
}

type plan struct{ create bool }
