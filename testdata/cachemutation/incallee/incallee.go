// Package incallee is wrong: the lister's own Deployment is passed to a function that changes
// it, so every reader of the cache sees the change.
package incallee

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	appslisters "k8s.io/client-go/listers/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct {
	kube        kubernetes.Interface
	deployments appslisters.DeploymentLister
}

func New(kube kubernetes.Interface, factory informers.SharedInformerFactory) *Reconciler {
	return &Reconciler{kube: kube, deployments: factory.Apps().V1().Deployments().Lister()}
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	deployment, err := r.deployments.Deployments(req.Namespace).Get(req.Name)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	resume(deployment)
	_, err = r.kube.AppsV1().Deployments(req.Namespace).Update(ctx, deployment, metav1.UpdateOptions{})
	return ctrl.Result{}, err
}

func resume(deployment *appsv1.Deployment) {
	deployment.Spec.Paused = false // want "cachemutation"
}
