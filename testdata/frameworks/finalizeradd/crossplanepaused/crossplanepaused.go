// Package crossplanepaused is wrong: IsPaused says nothing about deletion.
package crossplanepaused

import (
	"context"

	xpmeta "github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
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
	if xpmeta.IsPaused(widget) {
		return ctrl.Result{}, nil
	}
	widget.Finalizers = append(widget.Finalizers, "example.com/cleanup") // want "finalizeradd/duplicate"
	return ctrl.Result{Requeue: apierrors.IsConflict(r.Update(ctx, widget))}, nil
}
