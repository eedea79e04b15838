// Package clientset is wrong: a typed clientset leaves TypeMeta empty, so the reference has no
// kind and no version.
package clientset

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
)

func Record(ctx context.Context, clients kubernetes.Interface, namespace, name string) error {
	pod, err := clients.CoreV1().Pods(namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	record := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: namespace}}
	record.OwnerReferences = []metav1.OwnerReference{{
		APIVersion: pod.APIVersion, // want "ownerref/empty"
		Kind:       pod.Kind,
		Name:       pod.Name,
		UID:        pod.UID,
	}}
	_, err = clients.CoreV1().ConfigMaps(namespace).Create(ctx, record, metav1.CreateOptions{})
	return err
}
