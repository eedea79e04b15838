// Package nillabels stores a label on a Widget that may have none.
// It is reported only while no other reconciler of the suite makes a Widget's labels.
package nillabels

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

const Key = "example.com/managed"

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Labels[Key] == "true" {
		return ctrl.Result{}, nil
	}
	base := widget.DeepCopy()
	widget.Labels[Key] = "true"
	return ctrl.Result{}, r.Patch(ctx, widget, client.MergeFrom(base))
}
