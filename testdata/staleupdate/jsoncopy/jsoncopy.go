// Package jsoncopy is wrong: a copy made by way of JSON still has the cached version.
package jsoncopy

import (
	"context"
	"encoding/json"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type NormalisingReconciler struct {
	client.Client
}

func (r *NormalisingReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	text, err := json.Marshal(widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	tidy := &widgetv1.Widget{}
	if err := json.Unmarshal(text, tidy); err != nil {
		return ctrl.Result{}, err
	}
	tidy.Status.Phase = "Tidy"
	return ctrl.Result{}, r.Status().Update(ctx, tidy) // want "staleupdate/returned"
}
