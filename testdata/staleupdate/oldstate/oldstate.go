// Package oldstate is wrong, and has no fix: the code between the writes reads the first copy as the old state.
package oldstate

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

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
	next := widget.DeepCopy()
	next.Status.Phase = "Ready"
	if err := r.Status().Update(ctx, next); apierrors.IsConflict(err) || err != nil {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	if widget.Status.Phase != "Ready" {
		widget.Spec.Replicas++
	}
	return ctrl.Result{}, r.Update(ctx, widget) // want "staleupdate/self"
}
