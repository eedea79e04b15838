// Package fluxlatehelper is wrong: the patcher takes its copy after the change.
package fluxlatehelper

import (
	"context"

	"github.com/fluxcd/pkg/runtime/patch"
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
	patcher := patch.NewSerialPatcher(widget, r.Client) // want "emptypatch"
	return ctrl.Result{}, patcher.Patch(ctx, widget)
}
