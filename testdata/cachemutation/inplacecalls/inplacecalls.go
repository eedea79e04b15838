// Package inplacecalls is wrong: slices.DeleteFunc works in place and zeroes the tail, slices.Clone
// is shallow, and SetGroupVersionKind writes to the object.
package inplacecalls

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	corelisters "k8s.io/client-go/listers/core/v1"
)

func Release(lister corelisters.PodNamespaceLister, name string) []string {
	pod, _ := lister.Get(name)
	return slices.DeleteFunc(pod.Finalizers, func(f string) bool { return f == "example.com/cleanup" }) // want "cachemutation"
}

func Label(lister corelisters.PodNamespaceLister) {
	pods, _ := lister.List(labels.Everything())
	for _, pod := range slices.Clone(pods) {
		pod.Labels["seen"] = "true" // want "cachemutation"
	}
}

func Kind(lister corelisters.PodNamespaceLister, name string) {
	pod, _ := lister.Get(name)
	pod.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Pod")) // want "cachemutation"
}
