// Package okswitchonphase is right: the default phase selects the first case, so it never reaches
// the read in the second.
package okswitchonphase

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type PhasedReconciler struct {
	client.Client
}

func (r *PhasedReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == "" {
		widget.Status.Phase = "New"
	}
	switch widget.Status.Phase {
	case "New":
		return ctrl.Result{}, nil
	case "Serving":
		if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
			return ctrl.Result{}, err
		}
		base := widget.DeepCopy()
		widget.Status.Ready = widget.Spec.Replicas
		return ctrl.Result{}, r.Status().Patch(ctx, widget, client.MergeFrom(base))
	}
	return ctrl.Result{}, nil
}
