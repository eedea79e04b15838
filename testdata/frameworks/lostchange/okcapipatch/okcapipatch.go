// Package okcapipatch is right: Cluster API's patch helper saves the phase before the object is read again.
package okcapipatch

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/cluster-api/util/patch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/frameworks/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	helper, err := patch.NewHelper(widget, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = "Provisioning"
	if err := helper.Patch(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = 1
	err = r.Status().Update(ctx, widget)
	return ctrl.Result{Requeue: apierrors.IsConflict(err)}, nil
}
