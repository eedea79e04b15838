// Package oknotanimplementer is right: Admin does not implement Notifier, so no reconciler reaches its write.
package oknotanimplementer

import (
	"context"
	widgetv1 "example.com/operator/api/v1"
	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type R struct {
	client.Client
	N Notifier
}

func (r *R) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.N.Sync(ctx, w.Name)
	return ctrl.Result{}, nil
}

type Notifier interface{ Sync(context.Context, string) }
type Admin struct{ c client.Client }

func (a *Admin) Sync(ctx context.Context, key client.ObjectKey) {
	d := &appsv1.Deployment{}
	if a.c.Get(ctx, key, d) != nil {
		return
	}
	d.Spec.Paused = true
	_ = a.c.Update(ctx, d)
}
