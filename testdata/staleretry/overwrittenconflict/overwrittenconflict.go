// Package overwrittenconflict is wrong: the re-read's nil error replaces the Conflict, so the
// retry ends after one attempt, reports success, and the status is lost.
package overwrittenconflict

import (
	"context"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type ForgetfulReconciler struct {
	client.Client
}

func (r *ForgetfulReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget.Status.Phase = "Done"
		err := r.Status().Update(ctx, widget) // want "staleretry/hidden"
		if err != nil {
			err = r.Get(ctx, req.NamespacedName, widget)
		}
		return err
	})
}
