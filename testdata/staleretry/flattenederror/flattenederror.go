// Package flattenederror is wrong: the closure turns the write's error into text, so the retry
// never recognises a Conflict and stops after one attempt.
package flattenederror

import (
	"context"
	"fmt"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	apiReader client.Reader
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	r.apiReader = mgr.GetAPIReader()
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget := &widgetv1.Widget{}
		if err := r.apiReader.Get(ctx, req.NamespacedName, widget); err != nil {
			return client.IgnoreNotFound(err)
		}
		widget.Status.Phase = "Ready"
		if err := r.Status().Update(ctx, widget); err != nil { // want "staleretry/hidden"
			return fmt.Errorf("saving the status of %s: %v", req.Name, err)
		}
		return nil
	})
	return ctrl.Result{}, err
}
