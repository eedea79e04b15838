// Package readslive is wrong, and has no fix: with Data assigned first, the password would be made again on every pass.
package readslive

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type Reconciler struct {
	client.Client
	Generate func() string
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: req.Name}, Data: map[string][]byte{"user": []byte(req.Name)}}
	password := r.Generate()
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, secret, func() error { // want "mutateoutside"
		if len(secret.Data["password"]) == 0 {
			secret.StringData = map[string]string{"password": password}
		}
		return nil
	})
	return ctrl.Result{}, err
}
