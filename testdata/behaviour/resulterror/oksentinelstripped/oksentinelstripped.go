// Package oksentinelstripped: a widget that is not ready is looked at again after five seconds.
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

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	outcome, err := r.advance(ctx, req)
	if errors.Is(err, errEnoughForNow) {
		return outcome, nil
	}
	return outcome, err
}

func (r *Reconciler) advance(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Status.Ready < w.Spec.Replicas {
		return ctrl.Result{RequeueAfter: 5 * time.Second}, errEnoughForNow
	}
	return ctrl.Result{}, nil
}
