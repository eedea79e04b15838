// Package loggedincaller: Reconcile logs and returns any failure of the method that publishes the settings.
package loggedincaller

import (
	"context"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.publish(ctx, w); err != nil {
		log.FromContext(ctx).Error(err, "cannot publish the settings")
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) publish(ctx context.Context, w *widgetv1.Widget) error {
	settings := &corev1.ConfigMap{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(w), settings); err != nil {
		return fmt.Errorf("reading: %w", err)
	}
	if maps.Equal(settings.Data, w.Spec.Env) {
		return nil
	}
	settings.Data = maps.Clone(w.Spec.Env)
	return r.Update(ctx, settings)
}
