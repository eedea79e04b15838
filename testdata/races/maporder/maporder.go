// Package maporder fills a container's environment in the order of a map.
package maporder

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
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
	var env []corev1.EnvVar
	for name, value := range widget.Spec.Env {
		env = append(env, corev1.EnvVar{Name: name, Value: value})
	}
	if !slices.Equal(live.Spec.Template.Spec.Containers[0].Env, env) {
		live.Spec.Template.Spec.Containers[0].Env = env
		if err := r.Update(ctx, live); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
