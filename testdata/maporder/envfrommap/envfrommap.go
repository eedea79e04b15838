// Package envfrommap is wrong: the container's environment is filled in map order, so the
// template changes from one pass to the next and the pods roll.
package envfrommap

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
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
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var env []corev1.EnvVar
	for name, value := range widget.Spec.Env { // want "maporder"
		env = append(env, corev1.EnvVar{Name: name, Value: value})
	}
	live.Spec.Template.Spec.Containers[0].Env = env
	return ctrl.Result{}, r.Update(ctx, live)
}
