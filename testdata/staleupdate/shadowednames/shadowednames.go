// Package shadowednames is wrong: only NotFound is told apart on the cached object's write.
// Its imports have unusual names, and locals take the usual ones.
package shadowednames

import (
	"context"
	"fmt"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	runtime "sigs.k8s.io/controller-runtime"
	kclient "sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	kube kclient.Client
}

func (r *Reconciler) SetupWithManager(mgr runtime.Manager) error {
	r.kube = mgr.GetClient()
	return runtime.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req runtime.Request) (runtime.Result, error) {
	client := r.kube
	var widget widgetv1.Widget
	if err := client.Get(ctx, req.NamespacedName, &widget); err != nil {
		return runtime.Result{}, kclient.IgnoreNotFound(err)
	}
	var errors []string
	if widget.Spec.Image == "" {
		errors = append(errors, "no image")
	}
	retry := widget.Status.Phase != ""
	time := widget.CreationTimestamp.String()
	widget.Status.Phase = fmt.Sprintf("%d problems since %s (checked before: %t)", len(errors), time, retry)
	if err := client.Status().Update(ctx, &widget); err != nil && !kerrors.IsNotFound(err) { // want "staleupdate/returned"
		return runtime.Result{}, err
	}
	return runtime.Result{}, nil
}
