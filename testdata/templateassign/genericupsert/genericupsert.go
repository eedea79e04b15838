// Package genericupsert is wrong: a generic function reads the StatefulSet and hands it to a
// callback that replaces the template's ObjectMeta.
package genericupsert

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
	desired := desiredTemplate(widget)
	err := edit(ctx, r.Client, req.NamespacedName, &appsv1.StatefulSet{}, func(set *appsv1.StatefulSet) {
		set.Spec.Template.ObjectMeta = desired.ObjectMeta // want "templateassign"
		set.Spec.Template.Spec = desired.Spec
	})
	return ctrl.Result{}, err
}

func edit[T client.Object](ctx context.Context, c client.Client, key client.ObjectKey, object T, change func(T)) error {
	if err := c.Get(ctx, key, object); err != nil {
		return err
	}
	change(object)
	return c.Update(ctx, object)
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
