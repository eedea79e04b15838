// Package listed is wrong twice: the items of a lister's list, and a watch handler's argument, are the cache's own.
package listed

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

func Label(lister corelisters.PodLister) error {
	pods, err := lister.List(labels.Everything())
	if err != nil {
		return err
	}
	for _, pod := range pods {
		pod.Spec.NodeName = "" // want "cachemutation"
	}
	return nil
}

func Handler() cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{AddFunc: func(object any) {
		pod, ok := object.(*corev1.Pod)
		if !ok {
			return
		}
		delete(pod.Labels, "example.com/new") // want "cachemutation"
	}}
}
