// Package okpodspeconly is right: it replaces only the pod spec, makes the annotation map only
// when it is nil, and then sets a single key.
package okpodspeconly

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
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
	live.Spec.Template.Spec = corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: widget.Spec.Image}}}
	if live.Spec.Template.Annotations == nil {
		live.Spec.Template.Annotations = map[string]string{}
	}
	live.Spec.Template.Annotations["example.com/image"] = widget.Spec.Image
	return ctrl.Result{}, r.Update(ctx, live)
}
