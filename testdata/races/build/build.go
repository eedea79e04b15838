// Package build makes the objects that the reconcilers create.
package build

import (
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	widgetv1 "example.com/operator/api/v1"
)

// Run stands for work that must not be repeated: each Create of it makes a new object.
func Run(widget *widgetv1.Widget) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
		Namespace: widget.Namespace, GenerateName: widget.Name + "-run-", Labels: map[string]string{"run": widget.Name},
	}}
}

// Deployment runs a Widget. The Widget's Env becomes the pod annotations.
func Deployment(widget *widgetv1.Widget) *appsv1.Deployment {
	controller := true
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: widget.Namespace, Name: widget.Name,
			Annotations: map[string]string{"example.com/widget": widget.Name},
			OwnerReferences: []metav1.OwnerReference{
				{APIVersion: "example.com/v1", Kind: "Widget", Name: widget.Name, UID: widget.UID, Controller: &controller},
			},
		},
		Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": widget.Name}},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": widget.Name}, Annotations: maps.Clone(widget.Spec.Env)},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: widget.Spec.Image}}},
			},
		},
	}
}
