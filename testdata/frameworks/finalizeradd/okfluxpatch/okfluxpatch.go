// Package okfluxpatch is right: Flux's patch helper sends nothing when the finalizer was there.
package okfluxpatch

import (
	"context"

	"github.com/fluxcd/pkg/runtime/patch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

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
	helper, err := patch.NewHelper(widget, r.Client)
	if err != nil || !widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, err
	}
	controllerutil.AddFinalizer(widget, "example.com/cleanup")
	return ctrl.Result{}, helper.Patch(ctx, widget)
}
