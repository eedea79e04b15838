// Package mayfailearlier is wrong: the write's error is ignored, and the pass only returns an error if an earlier step failed.
package mayfailearlier

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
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
	var failures []error
	for name := range widget.Spec.Env {
		if err := r.Get(ctx, client.ObjectKey{Namespace: req.Namespace, Name: name}, &corev1.Secret{}); err != nil {
			failures = append(failures, fmt.Errorf("secret %s: %w", name, err))
		}
	}
	failure := errors.Join(failures...)
	if err := r.Get(ctx, req.NamespacedName, &corev1.ConfigMap{}); err != nil {
		failure = errors.Join(failure, err)
	}
	widget.Status.ObservedGeneration = widget.Generation
	_ = r.Status().Update(ctx, widget) // want "staleupdate/dropped"
	return ctrl.Result{}, failure
}
