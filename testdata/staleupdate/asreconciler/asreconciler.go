// Package asreconciler is wrong: reconcile.AsReconciler reads the object from the manager's cache
// and hands it to Reconcile, which adds a finalizer with no guard and drops a failed write.
package asreconciler

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Reconciler) Reconcile(ctx context.Context, widget *widgetv1.Widget) (ctrl.Result, error) {
	controllerutil.AddFinalizer(widget, "example.com/cleanup")
	if err := r.Update(ctx, widget); err != nil { // want "staleupdate/returned"
		return ctrl.Result{}, err
	}
	widget.Status.Phase = "Ready"
	_ = r.Status().Update(ctx, widget) // want "staleupdate/dropped"
	return ctrl.Result{}, nil
}
