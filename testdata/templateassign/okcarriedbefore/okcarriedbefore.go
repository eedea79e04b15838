// Package okcarriedbefore is right: the live template's annotations and labels are copied into
// the desired template before it is assigned.
package okcarriedbefore

import (
	"context"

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
	desired := desiredTemplate(widget)
	keepForeignKeys(&desired.ObjectMeta, live.Spec.Template.ObjectMeta)
	live.Spec.Template = desired
	return ctrl.Result{}, r.Update(ctx, live)
}

func keepForeignKeys(desired *metav1.ObjectMeta, current metav1.ObjectMeta) {
	for key, value := range current.Annotations {
		if _, ours := desired.Annotations[key]; !ours {
			desired.Annotations[key] = value
		}
	}
	for key, value := range current.Labels {
		if _, ours := desired.Labels[key]; !ours {
			desired.Labels[key] = value
		}
	}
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
