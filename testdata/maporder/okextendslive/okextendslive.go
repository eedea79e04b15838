// Package okextendslive is right: only the variables that the live container lacks are added, once.
package okextendslive

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	base, container := live.DeepCopy(), &live.Spec.Template.Spec.Containers[0]
	missing := maps.Clone(widget.Spec.Env)
	for _, variable := range container.Env {
		delete(missing, variable.Name)
	}
	for name, value := range missing {
		container.Env = append(container.Env, corev1.EnvVar{Name: name, Value: value})
	}
	return ctrl.Result{}, r.Patch(ctx, live, client.MergeFrom(base))
}
