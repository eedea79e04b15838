// Package crossplaneerrors is wrong: crossplane-runtime's errors.Wrap is fmt.Errorf with %w, and the Conflict is returned.
package crossplaneerrors

import (
	"context"

	xperrors "github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/frameworks/api/v1"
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
	return ctrl.Result{}, xperrors.Wrap(r.Status().Update(ctx, widget), "cannot update status") // want "staleupdate/returned"
}
