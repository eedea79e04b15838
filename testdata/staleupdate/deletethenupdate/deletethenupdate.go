// Deleting an object that has a finalizer makes a new version, and Delete does not hand it back.
package deletethenupdate

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type Reconciler struct {
	client.Client
	api client.Reader
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	pod := &corev1.Pod{}
	if err := r.api.Get(ctx, req.NamespacedName, pod); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !controllerutil.ContainsFinalizer(pod, "example.com/guard") || !pod.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.Delete(ctx, pod); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(pod, "example.com/guard")
	return ctrl.Result{}, r.Update(ctx, pod) // want "staleupdate/self"
}
