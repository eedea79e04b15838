// Package okfilteredfirst is right: an earlier loop has left out the widgets that are being deleted.
package okfilteredfirst

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widgets := &widgetv1.WidgetList{}
	if err := r.List(ctx, widgets); err != nil {
		return ctrl.Result{}, err
	}
	var active []*widgetv1.Widget
	for i := range widgets.Items {
		if widgets.Items[i].DeletionTimestamp == nil {
			active = append(active, &widgets.Items[i])
		}
	}
	for _, widget := range active {
		if controllerutil.AddFinalizer(widget, "example.com/cleanup") {
			if err := r.Update(ctx, widget); err != nil {
				return ctrl.Result{}, err
			}
		}
	}
	return ctrl.Result{}, nil
}
