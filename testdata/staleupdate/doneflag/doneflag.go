// Package doneflag is wrong twice: a dropped error has to be returned beside the flag that makes the caller look at it, and from a deferred closure.
package doneflag

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (result ctrl.Result, err error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if done, err := r.finalize(ctx, widget); done {
		return ctrl.Result{}, err
	}
	defer func() {
		_ = r.Status().Update(ctx, widget) // want "staleupdate/dropped"
	}()
	return ctrl.Result{}, nil
}

func (r *Reconciler) finalize(ctx context.Context, widget *widgetv1.Widget) (bool, error) {
	if widget.DeletionTimestamp.IsZero() {
		return false, nil
	}
	if widget.Spec.Image == "" {
		return true, errors.New("no image")
	}
	_ = r.Update(ctx, widget) // want "staleupdate/dropped"
	return true, nil
}
