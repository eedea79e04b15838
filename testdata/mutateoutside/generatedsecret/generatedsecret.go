// Package generatedsecret is wrong by the rule, but has no fix: moving the data would make a new password on every pass.
package generatedsecret

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func Ensure(ctx context.Context, c client.Client, generate func() []byte) error {
	password := generate()
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "admin"}, Data: map[string][]byte{"password": password}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, secret, func() error { return nil }) // want "mutateoutside"
	return err
}
