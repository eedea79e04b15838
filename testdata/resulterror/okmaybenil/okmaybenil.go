// Package okmaybenil is right: each error returned beside a delay may be nil, and then the
// delay counts.
package okmaybenil

import (
	"context"
	"time"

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
		return ctrl.Result{RequeueAfter: time.Minute}, client.IgnoreNotFound(err)
	}
	widget.Status.ObservedGeneration = widget.Generation
	err := r.Status().Update(ctx, widget)
	return ctrl.Result{RequeueAfter: time.Hour}, err
}
