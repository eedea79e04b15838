// Package copiedtoolate is wrong: the base is copied after the last change, so the patch has
// nothing in it.
package copiedtoolate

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
	widget.Status.ObservedGeneration = widget.Generation
	base := widget.DeepCopy()
	if err := r.Status().Patch(ctx, widget, client.MergeFrom(base)); err != nil { // want "emptypatch"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}
