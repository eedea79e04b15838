// Package selfassigned is wrong: the mutate function assigns from the very object that has just been read over.
package selfassigned

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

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
	settings := &corev1.ConfigMap{Data: widget.Spec.Env}
	desired := settings
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, settings, func() error { // want "mutateoutside"
		settings.Data = desired.Data
		return nil
	})
	return ctrl.Result{}, err
}
