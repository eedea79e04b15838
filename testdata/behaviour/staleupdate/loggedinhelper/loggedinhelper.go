// Package loggedinhelper: every failure of a pass goes through one function, which logs and returns it.
package loggedinhelper

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Image == "" {
		return fail(ctx, errors.New("no image"), "the widget is invalid")
	}
	if w.Status.Phase == "Ready" {
		return ctrl.Result{}, nil
	}
	w.Status.Phase = "Ready"
	if err := r.Status().Update(ctx, w); err != nil {
		return fail(ctx, err, "cannot save the status")
	}
	return ctrl.Result{}, nil
}

func fail(ctx context.Context, err error, message string) (ctrl.Result, error) {
	log.FromContext(ctx).Error(err, message)
	return ctrl.Result{}, err
}
