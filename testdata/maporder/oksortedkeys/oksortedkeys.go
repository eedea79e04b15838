// Package oksortedkeys is right: the keys are collected and sorted before the environment is
// filled, and the other range copies one map into another.
package oksortedkeys

import (
	"context"
	"sort"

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
	settings := map[string]string{"WIDGET": widget.Name}
	for name, value := range widget.Spec.Env {
		settings[name] = value
	}
	var names []string
	for name := range settings {
		names = append(names, name)
	}
	sort.Strings(names)
	var env []corev1.EnvVar
	for _, name := range names {
		env = append(env, corev1.EnvVar{Name: name, Value: settings[name]})
	}
	live.Spec.Template.Spec.Containers[0].Env = env
	return ctrl.Result{}, r.Update(ctx, live)
}
