// Package twofiles is also wrong here: the append has a membership test but no deletion test,
// and a local hides the client import.
package twofiles

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	kclient "sigs.k8s.io/controller-runtime/pkg/client"
)

func (r *Reconciler) protectSettings(ctx context.Context, key kclient.ObjectKey) error {
	client := r.Client
	var settings corev1.ConfigMap
	if err := client.Get(ctx, key, &settings); err != nil {
		return kclient.IgnoreNotFound(err)
	}
	if !slices.Contains(settings.Finalizers, finalizer) {
		settings.Finalizers = append(settings.Finalizers, finalizer) // want "finalizeradd/deleting"
		return client.Update(ctx, &settings)
	}
	return nil
}
