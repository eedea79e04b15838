// Package listitembase is wrong: the base of the patch is the patched Pod itself, which is an item of a list.
package listitembase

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
	if err := r.List(ctx, pods, client.InNamespace(req.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	leader := firstRunning(pods)
	if leader == nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.promote(ctx, leader)
}

func firstRunning(pods *corev1.PodList) *corev1.Pod {
	for i := range pods.Items {
		if pods.Items[i].Status.Phase == corev1.PodRunning {
			return &pods.Items[i]
		}
	}
	return nil
}

func (r *Reconciler) promote(ctx context.Context, pod *corev1.Pod) error {
	patch := client.MergeFrom(pod) // want "emptypatch"
	pod.SetLabels(map[string]string{"role": "leader"})
	return r.Patch(ctx, pod, patch)
}
