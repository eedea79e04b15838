// Package siblingofsametype is wrong: the deletion test is on this Widget, but the finalizer goes
// on another Widget, read under another key.
package siblingofsametype

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

const hold = "example.com/needed"

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	parent := &widgetv1.Widget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: req.Namespace, Name: widget.Labels["parent"]}, parent); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(parent.DeepCopy())
	if controllerutil.AddFinalizer(parent, hold) { // want "finalizeradd/deleting"
		return ctrl.Result{}, r.Patch(ctx, parent, base)
	}
	return ctrl.Result{}, nil
}
