// Package hotloop is wrong: two calls below the read, the live template's maps must equal the
// desired ones exactly, so any foreign key looks like drift.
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
	desired := desiredTemplate(widget)
	if !drifted(live, desired) {
		return ctrl.Result{}, nil
	}
	live.Spec.Template = desired
	return ctrl.Result{}, r.Update(ctx, live)
}

func drifted(deployment *appsv1.Deployment, desired corev1.PodTemplateSpec) bool {
	return deployment.Spec.Template.Spec.Containers[0].Image != desired.Spec.Containers[0].Image ||
		metadataDrifted(deployment, desired.Labels, desired.Annotations)
}

func metadataDrifted(deployment *appsv1.Deployment, wantLabels, wantAnnotations map[string]string) bool {
	if !maps.Equal(deployment.Spec.Template.Labels, wantLabels) { // want "templateequal"
		return true
	}
	if !maps.Equal(deployment.Spec.Template.Annotations, wantAnnotations) { // want "templateequal"
		return true
	}
	return false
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
