// Package shallowcopy is wrong: copying the pod by value still shares its label map with the
// lister's cache.
package shallowcopy

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct {
	kube kubernetes.Interface
	pods corelisters.PodLister
}

func New(kube kubernetes.Interface, factory informers.SharedInformerFactory) *Reconciler {
	return &Reconciler{kube: kube, pods: factory.Core().V1().Pods().Lister()}
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cached, err := r.pods.Pods(req.Namespace).Get(req.Name)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if cached.Labels["app"] == "" {
		return ctrl.Result{}, nil
	}
	pod := *cached
	pod.Labels["example.com/seen"] = "true" // want "cachemutation"
	_, err = r.kube.CoreV1().Pods(req.Namespace).Update(ctx, &pod, metav1.UpdateOptions{})
	return ctrl.Result{}, err
}
