// Package createthenupdate: the object that has just been created is updated at once.
package createthenupdate

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	want, live := deployment(w), &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); apierrors.IsNotFound(err) {
		if err := r.Create(ctx, want); err != nil {
			return ctrl.Result{}, err
		}
		want.Spec.MinReadySeconds = 5
		return ctrl.Result{}, r.Update(ctx, want)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if equality.Semantic.DeepEqual(live.Spec.Template, want.Spec.Template) {
		return ctrl.Result{}, nil
	}
	live.Spec.Template = want.Spec.Template
	return ctrl.Result{}, r.Update(ctx, live)
}

func deployment(w *widgetv1.Widget) *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: w.Namespace},
		Spec: appsv1.DeploymentSpec{
			Replicas: new(w.Spec.Replicas),
			Selector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": w.Name}},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": w.Name}, Annotations: maps.Clone(w.Spec.Template.Annotations)},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: w.Spec.Image}}},
			},
		},
	}
}
