// Package okunseenscope is not known to be wrong: a function that cannot be seen gets the ConfigMap
// within a struct, and may make its map.
package okunseenscope

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	Default func(*Scope)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	settings := &corev1.ConfigMap{}
	r.Default(&Scope{Settings: settings})
	settings.Data["image"] = widget.Spec.Image
	return ctrl.Result{}, r.Create(ctx, settings)
}

// Scope is what the defaulter works on.
type Scope struct{ Settings *corev1.ConfigMap }
