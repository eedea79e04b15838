// Package applybuilder is wrong: an apply configuration is given its variables in map order.
package applybuilder

import (
	"context"

	appsv1ac "k8s.io/client-go/applyconfigurations/apps/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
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
	container := corev1ac.Container()
	for name, value := range widget.Spec.Env { // want "maporder"
		container.WithEnv(corev1ac.EnvVar().WithName(name).WithValue(value))
	}
	template := corev1ac.PodTemplateSpec().WithSpec(corev1ac.PodSpec().WithContainers(container))
	return ctrl.Result{}, r.Apply(ctx, appsv1ac.Deployment(req.Name, req.Namespace).WithSpec(appsv1ac.DeploymentSpec().WithTemplate(template)))
}
