// Package okmanywrites is right: each write fills the object itself, however many of them are conditional.
package okmanywrites

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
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
	for _, phase := range []string{"One", "Two"} {
		widget.Status.Phase = phase
	}
	if err := errors.Join(r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget),
		r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget),
		r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget),
		r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget),
		r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget),
		r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget), r.save(ctx, widget),
	); apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) save(ctx context.Context, widget *widgetv1.Widget) error {
	if widget.Spec.Replicas == 0 {
		return nil
	}
	return r.Status().Update(ctx, widget)
}
