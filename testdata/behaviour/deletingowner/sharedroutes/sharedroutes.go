// Package sharedroutes: a widget that is being deleted leaves the shared list of routes.
package sharedroutes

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

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Owns(&appsv1.Deployment{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	want := deployment(w)
	if err := controllerutil.SetControllerReference(w, want, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	if err := client.IgnoreAlreadyExists(r.Create(ctx, want)); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.publishRoutes(ctx, w.Namespace)
}

func (r *Reconciler) publishRoutes(ctx context.Context, namespace string) error {
	widgets := &widgetv1.WidgetList{}
	if err := r.List(ctx, widgets, client.InNamespace(namespace)); err != nil {
		return err
	}
	routes := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "routes", Namespace: namespace}}
	_, err := controllerutil.CreateOrPatch(ctx, r.Client, routes, func() error {
		routes.Data = map[string]string{}
		for _, w := range widgets.Items {
			if w.DeletionTimestamp.IsZero() {
				routes.Data[w.Name] = w.Spec.Image
			}
		}
		return nil
	})
	return err
}

func deployment(w *widgetv1.Widget) *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: w.Namespace},
		Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": w.Name}},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": w.Name}, Annotations: maps.Clone(w.Spec.Template.Annotations)},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: w.Spec.Image}}},
			},
		},
	}
}
