// Package newerror is wrong twice: a newly made error is never nil, so the delay beside it is
// ignored.
package newerror

import (
	"context"
	"errors"
	"fmt"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Spec.Image == "" {
		return reconcile.Result{RequeueAfter: time.Hour}, errors.New("no image is set") // want "resulterror"
	}
	if missing := widget.Spec.Replicas - widget.Status.Ready; missing > 0 {
		return reconcile.Result{RequeueAfter: 10 * time.Second}, fmt.Errorf("%d replicas are not ready", missing) // want "resulterror"
	}
	return reconcile.Result{}, nil
}
