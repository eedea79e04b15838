// Package singleton is wrong: operatorpkg's adapter returns the Conflict as the reconcile's error.
package singleton

import (
	"context"

	"github.com/awslabs/operatorpkg/reconciler"
	"github.com/awslabs/operatorpkg/singleton"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/frameworks/api/v1"
)

type Controller struct {
	client.Client
}

func (c *Controller) Register(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).Named("widget").WatchesRawSource(singleton.Source()).Complete(singleton.AsReconciler(c))
}

func (c *Controller) Reconcile(ctx context.Context) (reconciler.Result, error) {
	widget := &widgetv1.Widget{}
	if err := c.Get(ctx, client.ObjectKey{Name: "default"}, widget); err != nil {
		return reconciler.Result{}, err
	}
	widget.Status.Phase = "Ready"
	return reconciler.Result{}, c.Status().Update(ctx, widget) // want "staleupdate/returned"
}
