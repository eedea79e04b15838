// Package okbesteffort is right: the status is only written on the way to another error, which a sentinel test does not hide.
package okbesteffort

import (
	"context"
	"errors"
	"strconv"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

var errInvalid = errors.New("invalid")

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.validate(ctx, widget); errors.Is(err, errInvalid) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) validate(ctx context.Context, widget *widgetv1.Widget) error {
	if _, err := strconv.Atoi(widget.Spec.Image); err != nil {
		widget.Status.Phase = "Failed"
		_ = r.Status().Update(ctx, widget)
		return err
	}
	return nil
}
