// Package changedbycopy is wrong, but its write also saves a change made through a shallow copy, so that stays unguarded.
package changedbycopy

import (
	"context"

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
	for _, container := range widget.Spec.Template.Spec.Containers {
		container.Env[0].Value = "on"
	}
	controllerutil.AddFinalizer(widget, "example.com/cleanup") // want "finalizeradd/deleting"
	return ctrl.Result{}, r.Update(ctx, widget)
}
