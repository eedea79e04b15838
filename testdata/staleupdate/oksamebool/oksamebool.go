// Package oksamebool is right: the Update only runs where the cached object has been replaced by a fresh one.
package oksamebool

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	existed := true
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		existed = false
	}
	if existed {
		secret = &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	}
	secret.StringData = map[string]string{"key": "value"}
	if existed {
		return ctrl.Result{}, r.Update(ctx, secret)
	}
	return ctrl.Result{}, r.Create(ctx, secret)
}
