// Package okfirstcached is right: only the first attempt reads the cache, and later ones go to
// the API server.
package okfirstcached

import (
	"context"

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
	var reader client.Reader = r.Client
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget := &widgetv1.Widget{}
		if err := reader.Get(ctx, req.NamespacedName, widget); err != nil {
			return err
		}
		reader = r.apiReader
		widget.Status.Phase = "Ready"
		return r.Status().Update(ctx, widget)
	})
	return ctrl.Result{}, client.IgnoreNotFound(err)
}
