// Package ratelimited: a failed pass waits for the controller's own rate limiter, which spares a metered service.
package ratelimited

import (
	"context"
	"time"

	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	widgetv1 "example.com/operator/api/v1"
)

type Provider interface {
	Describe(ctx context.Context, name string) (string, error)
}

type Reconciler struct {
	client.Client
	Provider Provider
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	limiter := workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](30*time.Second, time.Hour)
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).WithOptions(controller.Options{RateLimiter: limiter}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	phase, err := r.Provider.Describe(ctx, w.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase = phase
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
