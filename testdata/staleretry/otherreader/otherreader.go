// Package otherreader is wrong: each attempt reads the cache. The fix must not use the reader,
// which is another cluster's.
package otherreader

import (
	"context"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	APIReader client.Reader
}

func New(mgr, remote ctrl.Manager) *Reconciler {
	return &Reconciler{Client: mgr.GetClient(), APIReader: remote.GetAPIReader()}
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &widgetv1.Widget{}
		if err := r.Get(ctx, req.NamespacedName, w); err != nil {
			return err
		}
		w.Status.Phase = "Pending"
		return r.Status().Update(ctx, w) // want "staleretry/cached"
	})
}
