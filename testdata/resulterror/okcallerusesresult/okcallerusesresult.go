// Package okcallerusesresult is right: a method returns a delay with an error, but Reconcile
// logs the error and returns the delay alone.
package okcallerusesresult

import (
	"context"
	"errors"
	"time"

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
	result, err := r.checkReady(widget)
	if err != nil {
		ctrl.LoggerFrom(ctx).Info("still waiting", "reason", err)
	}
	return result, nil
}

func (r *Reconciler) checkReady(widget *widgetv1.Widget) (ctrl.Result, error) {
	if widget.Status.Ready < widget.Spec.Replicas {
		return ctrl.Result{RequeueAfter: 10 * time.Second}, errors.New("some replicas are not ready")
	}
	return ctrl.Result{}, nil
}
