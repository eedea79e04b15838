// Package cmd wires the reconciler, as an operator's main package does.
package cmd

import (
	ctrl "sigs.k8s.io/controller-runtime"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/staleupdate/okwiredinmain"
)

func Setup(mgr ctrl.Manager) error {
	r := &okwiredinmain.Reconciler{Client: mgr.GetClient(), Source: mgr.GetAPIReader()}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
