// Package okknativestatus is right: the generated reconciler saves the status once ReconcileKind has returned.
package okknativestatus

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"knative.dev/pkg/reconciler"
)

type Reconciler struct{ clients kubernetes.Interface }

func (r *Reconciler) ReconcileKind(ctx context.Context, service *corev1.Service) reconciler.Event {
	service.Status.Conditions = nil
	service.Spec.Type = corev1.ServiceTypeClusterIP
	_, err := r.clients.CoreV1().Services(service.Namespace).Update(ctx, service, metav1.UpdateOptions{})
	return err
}
