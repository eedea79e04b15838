// Package okstatusviawrapper is right: Status() is promoted from the inner client, so these are
// status writes. They never pass through the wrapper's own Update.
package okstatusviawrapper

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type chattyClient struct {
	client.Client
}

func (c *chattyClient) Update(ctx context.Context, obj client.Object, opts ...client.UpdateOption) error {
	ctrl.Log.Info("updating", "name", obj.GetName())
	return c.Client.Update(ctx, obj, opts...)
}

type WrappedReconciler struct {
	client.Client
}

func NewWrappedReconciler(mgr ctrl.Manager) *WrappedReconciler {
	return &WrappedReconciler{Client: &chattyClient{mgr.GetClient()}}
}

func (r *WrappedReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := r.progress(ctx, req)
	if apierrors.IsConflict(err) {
		return ctrl.Result{Requeue: true}, nil
	}
	return ctrl.Result{}, err
}

func (r *WrappedReconciler) progress(ctx context.Context, req ctrl.Request) error {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return client.IgnoreNotFound(err)
	}
	widget.Status.Phase = "Starting"
	if err := r.Status().Update(ctx, widget); err != nil {
		return err
	}
	base := client.MergeFrom(widget.DeepCopy())
	widget.Status.Ready = 1
	return r.Status().Patch(ctx, widget, base)
}
