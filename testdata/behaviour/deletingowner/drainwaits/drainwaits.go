// Package drainwaits: a deletion ends, although the finalizer's controller waits for the status that this one writes.
package drainwaits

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

const finalizer = "example.com/drain"

type Reconciler struct{ client.Client }

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Owns(&appsv1.Deployment{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	d := deployment(w)
	if _, err := controllerutil.CreateOrPatch(ctx, r.Client, d, func() error {
		d.Spec.Replicas = &w.Spec.Replicas
		return controllerutil.SetControllerReference(w, d, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	base := w.DeepCopy()
	w.Status.ObservedGeneration = w.Generation
	return ctrl.Result{}, r.Status().Patch(ctx, w, client.MergeFrom(base))
}

// DrainReconciler scales a widget down before it goes.
type DrainReconciler struct{ client.Client }

func (r *DrainReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := w.DeepCopy()
	switch {
	case w.DeletionTimestamp.IsZero():
		controllerutil.AddFinalizer(w, finalizer)
	case w.Spec.Replicas > 0:
		w.Spec.Replicas = 0
	case w.Status.ObservedGeneration == w.Generation:
		controllerutil.RemoveFinalizer(w, finalizer)
	}
	return ctrl.Result{}, client.IgnoreNotFound(r.Patch(ctx, w, client.MergeFrom(base)))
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
