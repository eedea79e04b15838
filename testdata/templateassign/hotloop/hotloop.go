// Package hotloop is wrong: two calls below the read, the live Deployment's whole template is
// replaced, which strips every key that others put on it.
package hotloop

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
	return ctrl.Result{}, r.converge(ctx, live, desiredTemplate(widget))
}

func (r *Reconciler) converge(ctx context.Context, deployment *appsv1.Deployment, desired corev1.PodTemplateSpec) error {
	if maps.Equal(deployment.Spec.Template.Annotations, desired.Annotations) {
		return nil
	}
	replaceTemplate(deployment, desired)
	return r.Update(ctx, deployment)
}

func replaceTemplate(deployment *appsv1.Deployment, desired corev1.PodTemplateSpec) {
	deployment.Spec.Template = desired // want "templateassign"
}

func desiredTemplate(widget *widgetv1.Widget) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{
			Labels:      map[string]string{"app": widget.Name},
			Annotations: map[string]string{"example.com/image": widget.Spec.Image},
		},
		Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: widget.Spec.Image}}},
	}
}
