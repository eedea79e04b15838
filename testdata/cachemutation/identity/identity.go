// Package identity is wrong, and has no fix: a copy of the leader would no longer be the leader.
package identity

import (
	"k8s.io/apimachinery/pkg/labels"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type Reconciler struct{ pods corelisters.PodLister }

func (r *Reconciler) Label(name string) {
	leader, _ := r.pods.Pods("default").Get(name)
	pods, _ := r.pods.List(labels.Everything())
	for _, pod := range pods {
		if pod != leader {
			pod.Labels["role"] = "follower" // want "cachemutation"
		}
	}
}
