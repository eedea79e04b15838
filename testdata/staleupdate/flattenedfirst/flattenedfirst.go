// Package flattenedfirst is wrong. With %w, the deferred IgnoreNotFound would begin to swallow a failed write.
package flattenedfirst

import (
	"context"
	"fmt"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	defer func() { err = client.IgnoreNotFound(err) }()
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = "Ready"
	if err := r.Status().Update(ctx, widget); err != nil { // want "staleupdate/returned"
		return ctrl.Result{}, fmt.Errorf("saving the status: %v", err)
	}
	return ctrl.Result{}, nil
}
