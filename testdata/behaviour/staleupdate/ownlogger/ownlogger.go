// Package ownlogger: the Error line goes through an interface of the module's own.
package ownlogger

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Logger interface {
	Error(err error, message string, pairs ...any)
}

type Reconciler struct {
	client.Client
	Log Logger
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Phase = "Ready"
	if err := r.Status().Update(ctx, w); err != nil {
		r.Log.Error(err, "cannot save the status")
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}
