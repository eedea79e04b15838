// Package wholetemplate is wrong: cmp.Equal without options, under another import name,
// compares a live DaemonSet's whole template with the desired one.
package wholetemplate

import (
	"context"

	gocmp "github.com/google/go-cmp/cmp"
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
	live := &appsv1.DaemonSet{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	desired := desiredTemplate(widget)
	if same := gocmp.Equal(live.Spec.Template, desired); !same { // want "templateequal"
		live.Spec.Template = desired
		return ctrl.Result{}, r.Update(ctx, live)
	}
	return ctrl.Result{}, nil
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
