// Package ownmetadata replaces the Deployment's own annotations whenever they differ.
package ownmetadata

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/races/build"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); apierrors.IsNotFound(err) {
		return ctrl.Result{}, r.Create(ctx, build.Deployment(widget))
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if !maps.Equal(live.Annotations, widget.Spec.Env) {
		live.Annotations = widget.Spec.Env
		return ctrl.Result{}, r.Update(ctx, live)
	}
	return ctrl.Result{}, nil
}
