// Package generic is wrong: a reconciler for any object type adds its finalizer and writes on
// every pass, through an aliased import.
package generic

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrlutil "sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

const finalizer = "example.com/cleanup"

type Reconciler[T client.Object] struct {
	client.Client
	empty func() T
}

func Setup(mgr ctrl.Manager) error {
	r := &Reconciler[*widgetv1.Widget]{
		Client: mgr.GetClient(),
		empty:  func() *widgetv1.Widget { return &widgetv1.Widget{} },
	}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler[T]) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	object := r.empty()
	if err := r.Get(ctx, req.NamespacedName, object); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if object.GetDeletionTimestamp() != nil {
		ctrlutil.RemoveFinalizer(object, finalizer)
		return ctrl.Result{}, r.Update(ctx, object)
	}
	ctrlutil.AddFinalizer(object, finalizer) // want "finalizeradd/everypass"
	return ctrl.Result{}, r.Update(ctx, object)
}
