// Package builder is wrong: the Pod is built with labels but no annotations, and a helper stores
// an annotation in it.
package builder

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
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: widget.Name, Namespace: widget.Namespace}}
	pod.Labels = map[string]string{"app": widget.Name}
	pod.Spec = widget.Spec.Template.Spec
	inherit(pod, widget.Spec.Template.Annotations)
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, pod))
}

func inherit(pod *corev1.Pod, annotations map[string]string) {
	for key, value := range annotations {
		pod.Annotations[key] = value // want "nilmap/unset"
	}
}
