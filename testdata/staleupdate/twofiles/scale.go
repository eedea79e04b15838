// Package twofiles is also wrong here: the patch is locked to a cached version and no caller
// tests for a Conflict.
package twofiles

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

func (r *Reconciler) scale(ctx context.Context, widget *widgetv1.Widget) (int32, error) {
	var live appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &live); err != nil {
		return 0, err
	}
	locked := client.MergeFromWithOptions(live.DeepCopy(), client.MergeFromWithOptimisticLock{})
	replicas := widget.Spec.Replicas
	live.Spec.Replicas = &replicas
	if err := r.Patch(ctx, &live, locked); err != nil { // want "staleupdate/returned"
		return 0, fmt.Errorf("scaling: %w", err)
	}
	return live.Status.ReadyReplicas, nil
}
