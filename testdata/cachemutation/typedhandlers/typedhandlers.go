// Package typedhandlers is wrong: client-go's typed handlers and typed indexer hand out the cache's
// own objects, as the untyped ones do.
package typedhandlers

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

func Watch(informer cache.TypedSharedIndexInformer[*corev1.Pod]) error {
	_, err := informer.AddTypedEventHandler(cache.TypedResourceEventHandlerFuncs[*corev1.Pod]{
		AddFunc: func(pod *corev1.Pod) {
			pod.Labels["seen"] = "true" // want "cachemutation"
		},
	})
	return err
}

func OnNode(indexer cache.TypedIndexer[*corev1.Pod], node string) {
	pods, _ := indexer.ByTypedIndex("node", node)
	for _, pod := range pods {
		pod.Labels["seen"] = "true" // want "cachemutation"
	}
}
