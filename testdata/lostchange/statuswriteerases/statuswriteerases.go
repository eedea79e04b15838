// Package statuswriteerases is wrong: Status().Update also fills the object with the server's reply,
// which has the stored metadata. The finalizer is back, and Update saves nothing.
package statuswriteerases

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	controllerutil.RemoveFinalizer(widget, "example.com/cleanup")
	widget.Status.Phase = "Deleted"
	if err := r.Status().Update(ctx, widget); err != nil { // want "lostchange"
		return ctrl.Result{Requeue: apierrors.IsConflict(err)}, nil
	}
	err := r.Update(ctx, widget)
	return ctrl.Result{Requeue: apierrors.IsConflict(err)}, nil
}
