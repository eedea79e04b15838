// Package forwarded is wrong: the root package's CreateOrPatch is the same function.
package forwarded

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Ensure(ctx context.Context, c client.Client, data map[string]string) error {
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "settings", Namespace: "default"}}
	settings.Data = data
	_, err := ctrl.CreateOrPatch(ctx, c, settings, func() error { return nil }) // want "mutateoutside"
	return err
}
