// Package guardedresult is wrong: the Conflict is logged as an error, and both ways out requeue.
package guardedresult

import (
	"context"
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
	result, err := r.advance(ctx, widget)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "advancing")
		if result.RequeueAfter > 0 {
			return result, nil
		}
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) advance(ctx context.Context, widget *widgetv1.Widget) (ctrl.Result, error) {
	result := ctrl.Result{}
	if widget.Spec.Replicas > 1 {
		result.RequeueAfter = time.Second
	}
	return result, r.Status().Update(ctx, widget) // want "staleupdate/returned"
}
