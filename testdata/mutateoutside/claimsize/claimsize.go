// Package claimsize is wrong: a bound claim's requested size can be changed, and here it never is.
package claimsize

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func Ensure(ctx context.Context, c client.Client, size corev1.ResourceList) error {
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: "data", Namespace: "default"}}
	claim.Spec.Resources.Requests = size
	_, err := controllerutil.CreateOrUpdate(ctx, c, claim, func() error { return nil }) // want "mutateoutside"
	return err
}
