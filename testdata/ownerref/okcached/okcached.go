// Package okcached is right: the manager's cache fills in TypeMeta, so the helper's reference is
// complete.
package okcached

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
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: widget.Name, Namespace: widget.Namespace}}
	settings.OwnerReferences = []metav1.OwnerReference{reference(widget)}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, settings))
}

func reference(widget *widgetv1.Widget) metav1.OwnerReference {
	return metav1.OwnerReference{APIVersion: widget.APIVersion, Kind: widget.Kind, Name: widget.Name, UID: widget.UID}
}
