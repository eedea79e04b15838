// Package setfinalizers is wrong: while a pod from the lister is pending, each pass appends
// the finalizer again through SetFinalizers.
package setfinalizers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const finalizer = "example.com/cleanup"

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
	pod := cached.DeepCopy()
	if pod.DeletionTimestamp == nil && pod.Status.Phase == corev1.PodPending {
		pod.SetFinalizers(append(pod.GetFinalizers(), finalizer)) // want "finalizeradd/duplicate"
		_, err = r.kube.CoreV1().Pods(req.Namespace).Update(ctx, pod, metav1.UpdateOptions{})
	}
	return ctrl.Result{}, err
}
