// Package oksavedbyunknown is right: the phase is saved by an interface that is implemented elsewhere,
// as a patch helper is, before the object is read again.
package oksavedbyunknown

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Patcher interface {
	Save(context.Context, client.Object) error
}

type Reconciler struct {
	client.Client
	Patcher Patcher
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = "Provisioning"
	if err := r.Patcher.Save(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = 1
	err := r.Status().Update(ctx, widget)
	return ctrl.Result{Requeue: apierrors.IsConflict(err)}, nil
}
