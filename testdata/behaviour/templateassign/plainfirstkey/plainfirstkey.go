// Package plainfirstkey: CreateOrUpdate gives a new Deployment its whole spec, and replaces the template of one that differs.
package plainfirstkey

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	want := deployment(w)
	live := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: w.Namespace}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, live, func() error {
		if live.CreationTimestamp.IsZero() {
			live.Spec = want.Spec
			return controllerutil.SetControllerReference(w, live, r.Scheme())
		}
		if !maps.Equal(live.Spec.Template.Annotations, want.Spec.Template.Annotations) ||
			live.Spec.Template.Spec.Containers[0].Image != w.Spec.Image {
			live.Spec.Template = want.Spec.Template
		}
		return nil
	})
	return ctrl.Result{}, err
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
