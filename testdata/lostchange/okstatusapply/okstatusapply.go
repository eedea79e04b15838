// Package okstatusapply is right: the phase is saved by Status().Apply before the object is read again.
package okstatusapply

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = "Ready"
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	applied := client.ApplyConfigurationFromUnstructured(&unstructured.Unstructured{Object: content})
	if err := r.Status().Apply(ctx, applied, client.FieldOwner("widgets")); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = 1
	err = r.Status().Update(ctx, widget)
	return ctrl.Result{Requeue: apierrors.IsConflict(err)}, nil
}
