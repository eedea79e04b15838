// Package okrestoredafter is right: the restart annotation is read from the live template and
// put back after the assignment.
package okrestoredafter

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

const restartedAt = "kubectl.kubernetes.io/restartedAt"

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
	stamp := live.Spec.Template.Annotations[restartedAt]
	live.Spec.Template = desiredTemplate(widget)
	if stamp != "" {
		live.Spec.Template.Annotations[restartedAt] = stamp
	}
	return ctrl.Result{}, r.Update(ctx, live)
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
