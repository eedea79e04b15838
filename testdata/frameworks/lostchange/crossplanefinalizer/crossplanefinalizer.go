// Package crossplanefinalizer is wrong: APIFinalizer.AddFinalizer calls Update, whose reply erases the phase.
package crossplanefinalizer

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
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
	widget.Status.Phase = "Ready"
	if err := resource.NewAPIFinalizer(r.Client, "example.com/cleanup").AddFinalizer(ctx, widget); err != nil { // want "lostchange"
		return ctrl.Result{}, err
	}
	return ctrl.Result{Requeue: apierrors.IsConflict(r.Status().Update(ctx, widget))}, nil
}
