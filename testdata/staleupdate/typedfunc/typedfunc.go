// Package typedfunc is wrong: a reconcile.TypedFunc with its own request type returns the Conflict.
package typedfunc

import (
	"context"

	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	widgetv1 "example.com/operator/api/v1"
)

type request struct {
	Cluster string
	Key     types.NamespacedName
}

func New(mgr ctrl.Manager) reconcile.TypedReconciler[request] {
	return reconcile.TypedFunc[request](func(ctx context.Context, req request) (ctrl.Result, error) {
		widget := &widgetv1.Widget{}
		if err := mgr.GetClient().Get(ctx, req.Key, widget); err != nil {
			return ctrl.Result{}, err
		}
		widget.Spec.Replicas = 1
		return ctrl.Result{}, mgr.GetClient().Update(ctx, widget) // want "staleupdate/returned"
	})
}
