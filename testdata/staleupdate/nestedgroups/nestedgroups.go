// Package nestedgroups is wrong: cached Widgets are written in the goroutines of a group, which itself
// runs in a group. A Conflict becomes the reconcile's error.
package nestedgroups

import (
	"context"

	"golang.org/x/sync/errgroup"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	outer := new(errgroup.Group)
	outer.Go(func() error { return r.markAll(ctx, req.Namespace) })
	return ctrl.Result{}, outer.Wait()
}

func (r *Reconciler) markAll(ctx context.Context, namespace string) error {
	list := &widgetv1.WidgetList{}
	if err := r.List(ctx, list, client.InNamespace(namespace)); err != nil {
		return err
	}
	inner := new(errgroup.Group)
	for i := range list.Items {
		widget := &list.Items[i]
		inner.Go(func() error {
			widget.Status.Phase = "Ready"
			return r.Status().Update(ctx, widget) // want "staleupdate/returned"
		})
	}
	return inner.Wait()
}
