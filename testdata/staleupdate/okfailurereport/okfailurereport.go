// Package okfailurereport is correct: the second write only reports an error that is returned anyway.
package okfailurereport

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	updated := widget.DeepCopy()
	updated.Spec.Replicas = 1
	if err := r.Patch(ctx, updated, client.MergeFrom(widget)); err != nil {
		return ctrl.Result{}, err
	}
	if widget.Spec.Image == "" {
		widget.Status.Phase = "Failed"
		_ = r.Status().Update(ctx, widget)
		return ctrl.Result{}, errors.New("no image")
	}
	return ctrl.Result{}, nil
}
