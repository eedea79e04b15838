// Package okintstage is right: a helper turns the deletion test into one of two integer constants.
package okintstage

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
	if stageOf(widget) == leaving {
		return ctrl.Result{}, nil
	}
	if controllerutil.AddFinalizer(widget, "example.com/cleanup") {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

type stage int

const (
	unknown stage = iota
	live
	leaving
)

func stageOf(widget *widgetv1.Widget) stage {
	if widget.DeletionTimestamp != nil {
		return leaving
	}
	return live
}
