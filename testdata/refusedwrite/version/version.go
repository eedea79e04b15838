// Package version is wrong: the copy still has the version of the original, which Create refuses.
package version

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
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	mirror := secret.DeepCopy()
	mirror.Namespace = "standby"
	err := r.Create(ctx, mirror) // want "refusedwrite/version"
	return ctrl.Result{}, client.IgnoreAlreadyExists(err)
}
