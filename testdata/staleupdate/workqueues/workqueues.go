// Package workqueues is wrong twice: a worker logs and requeues a Conflict, and a watch handler drops one.
package workqueues

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type Controller struct {
	kube  kubernetes.Interface
	pods  corelisters.PodLister
	queue workqueue.TypedRateLimitingInterface[string]
	sync  func(ctx context.Context, key string) error
}

func New(kube kubernetes.Interface, factory informers.SharedInformerFactory) (*Controller, error) {
	pods := factory.Core().V1().Pods()
	c := &Controller{kube: kube, pods: pods.Lister()}
	c.sync = c.syncPod
	_, err := pods.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: c.added})
	return c, err
}

func (c *Controller) Run(ctx context.Context) {
	for c.next(ctx) {
	}
}

func (c *Controller) next(ctx context.Context) bool {
	key, quit := c.queue.Get()
	if quit {
		return false
	}
	defer c.queue.Done(key)
	if err := c.sync(ctx, key); err != nil {
		utilruntime.HandleError(fmt.Errorf("syncing %s: %v", key, err))
		c.queue.AddRateLimited(key)
	}
	return true
}

func (c *Controller) syncPod(ctx context.Context, key string) error {
	pod, err := c.pods.Pods("default").Get(key)
	if err != nil {
		return err
	}
	_, err = c.kube.CoreV1().Pods("default").UpdateStatus(ctx, pod.DeepCopy(), metav1.UpdateOptions{}) // want "staleupdate/returned"
	return err
}

func (c *Controller) added(object any) {
	pod := object.(*corev1.Pod).DeepCopy()
	_, _ = c.kube.CoreV1().Pods(pod.Namespace).Update(context.Background(), pod, metav1.UpdateOptions{}) // want "staleupdate/dropped"
}
