// Package oksentinelstripped is right: Reconcile turns the sentinel into nil and keeps the
// result, so the delay applies. Emptying the result would stop the polling.
package oksentinelstripped

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

var errEnoughForNow = errors.New("enough for now")

type SentinelReconciler struct {
	client.Client
}

func (r *SentinelReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	outcome, err := r.advance(ctx, req)
	if errors.Is(err, errEnoughForNow) {
		return outcome, nil
	}
	return outcome, err
}

func (r *SentinelReconciler) advance(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Ready < widget.Spec.Replicas {
		return ctrl.Result{RequeueAfter: 5 * time.Second}, errEnoughForNow
	}
	return ctrl.Result{}, nil
}
