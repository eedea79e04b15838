// Package okcopiedifset is right: a shared pointer is replaced by a copy wherever it is not nil.
package okcopiedifset

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	appslisters "k8s.io/client-go/listers/apps/v1"
)

func Selector(lister appslisters.DeploymentNamespaceLister, name string) (*metav1.LabelSelector, error) {
	deployment, err := lister.Get(name)
	if err != nil {
		return nil, err
	}
	spec := deployment.Spec
	if spec.Selector != nil {
		spec.Selector = spec.Selector.DeepCopy()
	}
	selector := *spec.Selector
	selector.MatchLabels["example.com/name"] = name
	return &selector, nil
}

func Surge(lister appslisters.DeploymentNamespaceLister, name string) {
	deployment, _ := lister.Get(name)
	strategy := deployment.Spec.Strategy
	if strategy.RollingUpdate != nil {
		rolling := *strategy.RollingUpdate
		rolling.MaxSurge = new(*rolling.MaxSurge)
		strategy.RollingUpdate = &rolling
	}
	strategy.RollingUpdate.MaxSurge.IntVal = 1
}

// Labels puts a string of the cache's into a map of its own, which shares nothing.
func Labels(lister appslisters.DeploymentNamespaceLister, name string) map[string]string {
	deployment, _ := lister.Get(name)
	var selector metav1.LabelSelector
	if name != "" {
		selector = *deployment.Spec.Selector.DeepCopy()
	}
	selector.MatchLabels["example.com/name"] = deployment.Name
	selector.MatchLabels["example.com/entry"] = "true"
	return selector.MatchLabels
}
