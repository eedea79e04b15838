// Package discardedresult is wrong: the typed client returns the new version in a result that
// is discarded, so the second write repeats the lister's version.
package discardedresult

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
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
	cached, err := r.deployments.Deployments(req.Namespace).Get(req.Name)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	deployment := cached.DeepCopy()
	api := r.kube.AppsV1().Deployments(req.Namespace)

	metav1.SetMetaDataLabel(&deployment.ObjectMeta, "example.com/seen", "true")
	if _, err := api.Update(ctx, deployment, metav1.UpdateOptions{}); err != nil {
		if apierrors.IsConflict(err) {
			return ctrl.Result{RequeueAfter: time.Second}, nil
		}
		return ctrl.Result{}, err
	}

	deployment.Status.ObservedGeneration = deployment.Generation
	_, err = api.UpdateStatus(ctx, deployment, metav1.UpdateOptions{}) // want "staleupdate/self"
	return ctrl.Result{}, err
}
