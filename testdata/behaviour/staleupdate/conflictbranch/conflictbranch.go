// Package conflictbranch: a Conflict has a branch of its own, which returns the error all the same.
package conflictbranch

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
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
	if w.Status.Phase == "Ready" {
		return ctrl.Result{}, nil
	}
	w.Status.Phase = "Ready"
	if err := r.Status().Update(ctx, w); err != nil {
		if apierrors.IsConflict(err) {
			log.FromContext(ctx).Info("the widget has changed, trying again")
			return ctrl.Result{}, err
		}
		log.FromContext(ctx).Error(err, "cannot save the status")
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}
