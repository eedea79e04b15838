// Package okcopyinglister is right: the lister interface is filled by the project's own wrapper,
// which hands out deep copies.
package okcopyinglister

import (
	corev1 "k8s.io/api/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"

	widgetv1 "example.com/operator/api/v1"
)

// privatePods gives every caller a Pod of its own.
type privatePods struct {
	corelisters.PodNamespaceLister
}

func (p privatePods) Get(name string) (*corev1.Pod, error) {
	shared, err := p.PodNamespaceLister.Get(name)
	return shared.DeepCopy(), err
}

type DryRunChecker struct {
	pods corelisters.PodNamespaceLister
}

func (c *DryRunChecker) Accepts(widget *widgetv1.Widget) bool {
	pod, err := c.pods.Get(widget.Name)
	if err != nil {
		return false
	}
	pod.Spec.Containers[0].Image = widget.Spec.Image
	return pod.Size() < 1<<20
}

// NewDryRunChecker takes the lister from its caller.
func NewDryRunChecker(pods corelisters.PodNamespaceLister) *DryRunChecker {
	return &DryRunChecker{pods: pods}
}

// Private wraps an informer's lister.
func Private(pods corelisters.PodNamespaceLister) corelisters.PodNamespaceLister {
	return privatePods{pods}
}
