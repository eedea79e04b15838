// Package okcompactafteradd is right: the add has both guards, and the later assignment only
// stores the list after compacting it in place to remove an entry.
package okcompactafteradd

import (
	"context"
	"slices"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

const hold = "example.com/hold"

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(widget.DeepCopy())
	if widget.DeletionTimestamp.IsZero() && !slices.Contains(widget.Finalizers, hold) {
		widget.Finalizers = append(widget.Finalizers, hold)
	}
	if widget.Status.Phase == "Done" {
		names, kept := widget.Finalizers, 0
		for _, name := range names {
			if name != hold {
				names[kept] = name
				kept++
			}
		}
		widget.Finalizers = names[:kept]
	}
	return ctrl.Result{}, r.Patch(ctx, widget, base)
}
