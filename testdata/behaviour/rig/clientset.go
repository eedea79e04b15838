package rig

import (
	"context"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Store returns an informer's store of pods. It catches up before each pass.
func (c *Cluster) Store() cache.Indexer {
	c.syncPods()
	return c.pods
}

// Lister returns a lister on Store.
func (c *Cluster) Lister() corelisters.PodLister { return corelisters.NewPodLister(c.Store()) }

// Cached returns the store's own pod called Key.
func (c *Cluster) Cached(t *testing.T) *corev1.Pod {
	t.Helper()
	pod, err := c.Lister().Pods(Key.Namespace).Get(Key.Name)
	Must(t, err)
	return pod
}

// syncPods leaves a pod alone unless it has a new version, as an informer does.
func (c *Cluster) syncPods() {
	var stored corev1.PodList
	Must(c.t, c.server.client.List(c.t.Context(), &stored))
	var items []any
	for i := range stored.Items {
		var item any = &stored.Items[i]
		if old, ok, _ := c.pods.Get(item); ok && old.(*corev1.Pod).ResourceVersion == stored.Items[i].ResourceVersion {
			item = old
		}
		items = append(items, item)
	}
	Must(c.t, c.pods.Replace(items, ""))
}

// Clientset returns a typed client for pods on top of Client. Unlike client-go's own
// fake, it checks versions.
func (c *Cluster) Clientset() kubernetes.Interface { return clientset{c: c.Client} }

type clientset struct {
	kubernetes.Interface
	c client.Client
}

func (s clientset) CoreV1() typedcorev1.CoreV1Interface { return core{c: s.c} }

type core struct {
	typedcorev1.CoreV1Interface
	c client.Client
}

func (g core) Pods(namespace string) typedcorev1.PodInterface {
	return pods{c: g.c, namespace: namespace}
}

type pods struct {
	typedcorev1.PodInterface
	c         client.Client
	namespace string
}

func (p pods) Get(ctx context.Context, name string, _ metav1.GetOptions) (*corev1.Pod, error) {
	pod := &corev1.Pod{}
	return pod, p.c.Get(ctx, client.ObjectKey{Namespace: p.namespace, Name: name}, pod)
}

func (p pods) List(ctx context.Context, opts metav1.ListOptions) (*corev1.PodList, error) {
	list := &corev1.PodList{}
	return list, p.c.List(ctx, list, &client.ListOptions{Namespace: p.namespace, Raw: &opts})
}

func (p pods) Update(ctx context.Context, pod *corev1.Pod, _ metav1.UpdateOptions) (*corev1.Pod, error) {
	pod = pod.DeepCopy()
	return reply(pod, p.c.Update(ctx, pod))
}

func (p pods) UpdateStatus(ctx context.Context, pod *corev1.Pod, _ metav1.UpdateOptions) (*corev1.Pod, error) {
	pod = pod.DeepCopy()
	return reply(pod, p.c.Status().Update(ctx, pod))
}

func (p pods) Patch(ctx context.Context, name string, kind types.PatchType, data []byte, _ metav1.PatchOptions, subresources ...string) (*corev1.Pod, error) {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: p.namespace, Name: name}}
	if len(subresources) > 0 {
		return pod, p.c.SubResource(subresources[0]).Patch(ctx, pod, client.RawPatch(kind, data))
	}
	return pod, p.c.Patch(ctx, pod, client.RawPatch(kind, data))
}

// reply is empty beside an error, as that of a real clientset is.
func reply(pod *corev1.Pod, err error) (*corev1.Pod, error) {
	if err != nil {
		return &corev1.Pod{}, err
	}
	return pod, nil
}
