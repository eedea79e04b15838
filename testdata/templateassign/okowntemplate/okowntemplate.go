// Package okowntemplate is right: the replaced template is a field of the custom resource, not
// of a workload.
package okowntemplate

import (
	"context"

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
	if len(widget.Spec.Template.Spec.Containers) > 0 {
		return ctrl.Result{}, nil
	}
	widget.Spec.Template = desiredTemplate(widget)
	return ctrl.Result{}, r.Update(ctx, widget)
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
