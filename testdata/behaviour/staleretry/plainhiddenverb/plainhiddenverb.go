// Package plainhiddenverb: the phase is stored, and the text of a failure stays as it is.
package plainhiddenverb

import (
	"context"
	"fmt"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		w := &widgetv1.Widget{}
		if err := r.Get(ctx, req.NamespacedName, w); err != nil {
			return client.IgnoreNotFound(err)
		}
		w.Status.Phase = "Ready"
		if err := r.Status().Update(ctx, w); err != nil {
			return fmt.Errorf("saving the status: %v", err)
		}
		return nil
	})
}
