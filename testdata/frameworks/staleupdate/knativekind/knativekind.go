// Package knativekind is wrong: the generated reconciler calls ReconcileKind, and nothing requeues the lost write.
package knativekind

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	appslisters "k8s.io/client-go/listers/apps/v1"
	"knative.dev/pkg/client/injection/kube/reconciler/core/v1/service"
	"knative.dev/pkg/reconciler"
)

type Reconciler struct {
	clients kubernetes.Interface
	lister  appslisters.DeploymentLister
}

var _ service.Interface = (*Reconciler)(nil)

func (r *Reconciler) ReconcileKind(ctx context.Context, owner *corev1.Service) reconciler.Event {
	live, err := r.lister.Deployments(owner.Namespace).Get(owner.Name)
	if err != nil {
		return err
	}
	live = live.DeepCopy()
	live.Spec.Template = corev1.PodTemplateSpec{}
	_, _ = r.clients.AppsV1().Deployments(owner.Namespace).Update(ctx, live, metav1.UpdateOptions{}) // want "staleupdate/dropped"
	return nil
}
