// Package wholemergepatch is wrong: client.Merge sends the whole object, with its resourceVersion,
// so the patch is locked although it has no option.
package wholemergepatch

import (
	"context"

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
	widget.Status.Phase = "Ready"
	_ = r.Status().Patch(ctx, widget, client.Merge) // want "staleupdate/dropped"
	return ctrl.Result{}, nil
}
