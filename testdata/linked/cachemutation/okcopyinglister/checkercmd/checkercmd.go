// Package checkercmd wires the checker, as an operator's main package does.
package checkercmd

import (
	corelisters "k8s.io/client-go/listers/core/v1"

	"example.com/operator/linked/cachemutation/okcopyinglister"
)

func Build(pods corelisters.PodLister) *okcopyinglister.DryRunChecker {
	return okcopyinglister.NewDryRunChecker(okcopyinglister.Private(pods.Pods("widgets")))
}
