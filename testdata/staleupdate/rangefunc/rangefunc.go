// Package rangefunc is wrong: the write in a range over an iterator drops its error.
package rangefunc

import (
	"context"
	"slices"

	widgetv1 "example.com/operator/api/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var list widgetv1.WidgetList
	if err := r.List(ctx, &list); err != nil {
		return ctrl.Result{}, err
	}
	for w := range slices.Values(list.Items) {
		w.Status.Phase = "a"
		_ = r.Status().Update(ctx, &w) // want "staleupdate/dropped"
	}
	return ctrl.Result{}, nil
}
