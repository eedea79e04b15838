// Package cachemutation changes the lister's own ConfigMap.
package cachemutation

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

type Reconciler struct {
	Kube     kubernetes.Interface
	Settings corelisters.ConfigMapLister
}

// Reconcile tries its write as a dry run first, which leaves a changed cache looking done.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	for _, dryRun := range [][]string{{metav1.DryRunAll}, nil} {
		settings, err := r.Settings.ConfigMaps(req.Namespace).Get(req.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		if settings.Data["state"] == "done" {
			break
		}
		settings.Data["state"] = "done"
		if _, err := r.Kube.CoreV1().ConfigMaps(req.Namespace).Update(ctx, settings, metav1.UpdateOptions{DryRun: dryRun}); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
