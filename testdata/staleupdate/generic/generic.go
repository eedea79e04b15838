// Package generic is wrong: a reconciler for any object type writes what it read from the
// cache and returns the Conflict.
package generic

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Object[T any] interface {
	*T
	client.Object
}

type Reconciler[T any, P Object[T]] struct {
	client.Client
}

func Setup(mgr ctrl.Manager) error {
	r := &Reconciler[widgetv1.Widget, *widgetv1.Widget]{Client: mgr.GetClient()}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler[T, P]) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	object := P(new(T))
	if err := r.Get(ctx, req.NamespacedName, object); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if len(object.GetLabels()) > 0 {
		return ctrl.Result{}, nil
	}
	object.SetLabels(map[string]string{"example.com/tier": "default"})
	if err := r.Update(ctx, object); err != nil { // want "staleupdate/returned"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}
