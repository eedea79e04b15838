// Package unsafelist is wrong: with UnsafeDisableDeepCopy the items share their maps with the cache.
package unsafelist

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	pods := &corev1.PodList{}
	if err := r.List(ctx, pods, client.InNamespace(req.Namespace), client.UnsafeDisableDeepCopy); err != nil {
		return ctrl.Result{}, err
	}
	for i := range pods.Items {
		pods.Items[i].Labels["seen"] = "true" // want "cachemutation"
	}
	return ctrl.Result{}, nil
}
