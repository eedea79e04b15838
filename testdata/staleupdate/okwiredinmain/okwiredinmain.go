// Package okwiredinmain is right: the object comes from a separate reader, which main sets to
// the uncached one where this package cannot see it.
package okwiredinmain

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	Source client.Reader
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Source.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.ObservedGeneration = widget.Generation
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
