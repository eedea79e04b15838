// Package plaindeadguard: a status write that fails for a reason other than a Conflict is only logged.
package plaindeadguard

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	err := r.Status().Update(ctx, w)
	if err != nil {
		log.FromContext(ctx).Error(err, "saving the status")
		err = nil
	}
	return ctrl.Result{}, err
}
