// Package oknilsafe is right: a nil map is only read and deleted from, and the key goes in
// through a setter that makes the map.
package oknilsafe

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
	delete(pod.Annotations, "example.com/draft")
	if pod.Annotations["example.com/image"] == "" {
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, "example.com/image", widget.Spec.Image)
	}
	pod.Spec = widget.Spec.Template.Spec
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, pod))
}
