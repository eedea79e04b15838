// Package okversioncopied is right: each attempt gives the captured object the version of an uncached read.
package okversioncopied

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/retry"
)

func Upsert(ctx context.Context, kube kubernetes.Interface, desired *corev1.Service) error {
	api := kube.CoreV1().Services(desired.Namespace)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		existing, err := api.Get(ctx, desired.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		adopt(&desired.ObjectMeta, existing.ObjectMeta)
		_, err = api.Update(ctx, desired, metav1.UpdateOptions{})
		return err
	})
}

func adopt(desired *metav1.ObjectMeta, existing metav1.ObjectMeta) {
	desired.ResourceVersion = existing.ResourceVersion
}
