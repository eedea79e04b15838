// Package okrereadonfailure is right: an attempt that fails reads again, and the next makes the change again.
package okrereadonfailure

import (
	"context"
	"os"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := retry.RetryOnConflict(retry.DefaultRetry, func() (err error) {
		defer func() {
			if err != nil {
				_ = r.Get(ctx, req.NamespacedName, widget)
			}
		}()
		widget.Status.Phase = "Migrating"
		if err = os.Remove(widget.Name); err != nil {
			return err
		}
		return r.Status().Update(ctx, widget)
	})
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = 1
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
