// Package plainhiddentext: the image is stored, and the text of a failure stays as it is.
package plainhiddentext

import (
	"context"
	"errors"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error { return r.pin(ctx, req.NamespacedName) })
}

func (r *Reconciler) pin(ctx context.Context, key client.ObjectKey) error {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, key, w); err != nil {
		return client.IgnoreNotFound(err)
	}
	w.Spec.Image = "app:stable"
	if err := r.Update(ctx, w); err != nil {
		return errors.New("pinning the image: " + err.Error())
	}
	return nil
}
