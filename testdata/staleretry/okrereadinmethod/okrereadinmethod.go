// Package okrereadinmethod is right: each attempt calls a method that reads from the API
// server, and the wrapped error is still a Conflict.
package okrereadinmethod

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
		widget, err := r.newest(ctx, req.NamespacedName)
		if err != nil {
			return err
		}
		widget.Status.Phase = "Ready"
		if err := r.Status().Update(ctx, widget); err != nil {
			return fmt.Errorf("saving the status of %v: %w", req.NamespacedName, err)
		}
		return nil
	})
	return ctrl.Result{}, client.IgnoreNotFound(err)
}

func (r *Reconciler) newest(ctx context.Context, key client.ObjectKey) (*widgetv1.Widget, error) {
	widget := &widgetv1.Widget{}
	err := r.apiReader.Get(ctx, key, widget)
	return widget, err
}
