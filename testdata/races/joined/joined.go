// Package joined returns the error of its work together with that of its status write.
package joined

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	Work func() error
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	failure := r.Work()
	widget.Status.Phase = "Ready"
	if failure != nil {
		widget.Status.Phase = "Failed"
	}
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, errors.Join(err, failure)
	}
	return ctrl.Result{}, failure
}
