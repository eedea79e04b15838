// Package okcallersorts is right: the list is built in map order, but the caller sorts it
// before it reaches the pod spec.
package okcallersorts

import (
	"context"
	"slices"
	"strings"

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
	env := variables(widget.Spec.Env)
	slices.SortFunc(env, func(a, b corev1.EnvVar) int { return strings.Compare(a.Name, b.Name) })
	live.Spec.Template.Spec.Containers[0].Env = env
	return ctrl.Result{}, r.Update(ctx, live)
}

func variables(settings map[string]string) []corev1.EnvVar {
	var env []corev1.EnvVar
	for name, value := range settings {
		env = append(env, corev1.EnvVar{Name: name, Value: value})
	}
	return env
}
