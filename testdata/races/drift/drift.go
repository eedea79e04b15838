// Package drift has one function that says whether a Deployment has drifted, and builds the
// Deployment anew to create or to update it, as toolhive's controllers do.
package drift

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
	return ctrl.Result{}, r.ensureDeployment(ctx, widget)
}

func (r *Reconciler) ensureDeployment(ctx context.Context, widget *widgetv1.Widget) error {
	log := ctrl.LoggerFrom(ctx)
	deployment := &appsv1.Deployment{}
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), deployment)
	if apierrors.IsNotFound(err) {
		fresh := build.Deployment(widget)
		if err := r.Create(ctx, fresh); err != nil {
			log.Error(err, "cannot create the Deployment")
			return err
		}
		return nil
	} else if err != nil {
		return err
	}
	if needsUpdate(deployment, widget) {
		deployment.Spec.Template = build.Deployment(widget).Spec.Template
		if err := r.Update(ctx, deployment); err != nil {
			log.Error(err, "cannot update the Deployment")
			return err
		}
	}
	return nil
}

func needsUpdate(deployment *appsv1.Deployment, widget *widgetv1.Widget) bool {
	if deployment.Spec.Template.Spec.Containers[0].Image != widget.Spec.Image {
		return true
	}
	return !maps.Equal(deployment.Spec.Template.Annotations, widget.Spec.Env)
}
