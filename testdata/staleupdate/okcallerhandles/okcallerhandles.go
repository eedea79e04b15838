// Package okcallerhandles is right: the error climbs through a wrap and a named result to a
// deferred closure that turns a Conflict into a requeue.
package okcallerhandles

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (result ctrl.Result, err error) {
	defer func() {
		if apierrors.IsConflict(err) {
			result, err = ctrl.Result{RequeueAfter: time.Second}, nil
		}
	}()
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.markReady(ctx, widget)
}

func (r *Reconciler) markReady(ctx context.Context, widget *widgetv1.Widget) error {
	widget.Status.Phase = "Ready"
	if err := r.Status().Update(ctx, widget); err != nil {
		return fmt.Errorf("marking ready: %w", err)
	}
	return nil
}
