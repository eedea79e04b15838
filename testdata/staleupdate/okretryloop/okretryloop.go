// Package okretryloop is right for this rule: the write sits in a conflict retry, whose
// quality is judged by staleretry.
package okretryloop

import (
	"context"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		widget := &widgetv1.Widget{}
		if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
			return err
		}
		widget.Status.Phase = "Ready"
		return r.Status().Update(ctx, widget)
	})
	return ctrl.Result{}, client.IgnoreNotFound(err)
}
