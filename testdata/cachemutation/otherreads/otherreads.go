// Package otherreads is wrong: Indexer.Index and a lister's expansion return the cache's own objects.
package otherreads

import (
	corev1 "k8s.io/api/core/v1"
	appslisters "k8s.io/client-go/listers/apps/v1"
	"k8s.io/client-go/tools/cache"
)

func Peers(indexer cache.Indexer, pod *corev1.Pod) {
	peers, _ := indexer.Index("node", pod)
	for _, peer := range peers {
		peer.(*corev1.Pod).Labels["seen"] = "true" // want "cachemutation"
	}
}

func Owners(lister appslisters.StatefulSetLister, pod *corev1.Pod) {
	owners, _ := lister.GetPodStatefulSets(pod)
	for _, owner := range owners {
		owner.Labels["seen"] = "true" // want "cachemutation"
	}
}
