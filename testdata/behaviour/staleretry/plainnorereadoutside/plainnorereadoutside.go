// Package plainnorereadoutside: the image that is set ahead of the retry is stored, also after a
// Conflict.
package plainnorereadoutside

import (
	"context"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Image != "" {
		return ctrl.Result{}, nil
	}
	w.Spec.Image = "app:stable"
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return r.Update(ctx, w)
	})
	return ctrl.Result{}, err
}
