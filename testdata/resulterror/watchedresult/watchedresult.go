// Package watchedresult is wrong, and has no fix: a deferred call in the wrapper reads the Result.
package watchedresult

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
	if err := r.Get(ctx, req.NamespacedName, &widgetv1.Widget{}); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err // want "resulterror"
	}
	return ctrl.Result{}, nil
}

type Measured struct {
	inner *Reconciler
	delay time.Duration
}

func (m *Measured) Reconcile(ctx context.Context, req ctrl.Request) (result ctrl.Result, _ error) {
	defer func() { m.delay = result.RequeueAfter }()
	return m.inner.Reconcile(ctx, req)
}
