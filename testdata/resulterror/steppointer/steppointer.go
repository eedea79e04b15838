// Package steppointer is wrong: a step returns a pointer to a Result with a delay, together with
// an error, and Reconcile passes both on.
package steppointer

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
	if outcome, err := r.load(ctx, req); outcome != nil {
		return *outcome, err
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) load(ctx context.Context, req ctrl.Request) (*ctrl.Result, error) {
	if err := r.Get(ctx, req.NamespacedName, &widgetv1.Widget{}); err != nil {
		return &ctrl.Result{RequeueAfter: time.Minute}, err // want "resulterror"
	}
	return nil, nil
}
