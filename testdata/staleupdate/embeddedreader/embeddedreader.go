// Package embeddedreader is wrong: the reconciler is handed on as a reader, and reads through its cached client.
package embeddedreader

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := fetch(ctx, r, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, widget) // want "staleupdate/returned"
}

func fetch(ctx context.Context, reader client.Reader, req ctrl.Request) (*widgetv1.Widget, error) {
	widget := &widgetv1.Widget{}
	return widget, reader.Get(ctx, req.NamespacedName, widget)
}
