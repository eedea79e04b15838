// Package listerbackoff is weak: the backoff repeats a typed write on Conflict, but each
// attempt takes the object from the same lister.
package listerbackoff

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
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
	backoff := wait.Backoff{Steps: 4, Duration: 10 * time.Millisecond, Factor: 2}
	err := wait.ExponentialBackoff(backoff, func() (bool, error) {
		cached, err := r.deployments.Deployments(req.Namespace).Get(req.Name)
		if err != nil {
			return false, err
		}
		deployment := cached.DeepCopy()
		deployment.Spec.Paused = false
		_, err = r.kube.AppsV1().Deployments(req.Namespace).Update(ctx, deployment, metav1.UpdateOptions{}) // want "staleretry/cached"
		if apierrors.IsConflict(err) {
			return false, nil
		}
		return err == nil, err
	})
	return ctrl.Result{}, client.IgnoreNotFound(err)
}
