// Package cutalias is wrong, and has no fix: bringing the first copy up to date would cut an alias off from it.
package cutalias

import (
	"context"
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
	settings := widget.Spec.Env
	next := widget.DeepCopy()
	next.Spec.Image = "app"
	if err := r.Update(ctx, next); apierrors.IsConflict(err) || err != nil {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	settings["mode"] = "fast"
	return ctrl.Result{}, r.Update(ctx, widget) // want "staleupdate/self"
}
