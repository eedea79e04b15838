// Package perreconcile is wrong: the manager's client is copied into a struct made for one
// reconcile, which saves a finalizer on a cached object and passes any Conflict up as a
// failure.
package perreconcile

import (
	"context"
	"fmt"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

const finalizer = "example.com/cleanup"

type Reconciler struct {
	client.Client
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	current := &run{kube: r.Client}
	if widget.DeletionTimestamp.IsZero() && !controllerutil.ContainsFinalizer(widget, finalizer) {
		if err := current.protect(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

type run struct {
	kube client.Client
}

func (s *run) protect(ctx context.Context, widget *widgetv1.Widget) error {
	controllerutil.AddFinalizer(widget, finalizer)
	err := s.kube.Update(ctx, widget) // want "staleupdate/returned"
	if err != nil {
		return fmt.Errorf("adding the finalizer: %w", err)
	}
	return nil
}
