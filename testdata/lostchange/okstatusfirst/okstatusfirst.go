// Package okstatusfirst is right: the status is saved first, and the label is set and saved
// only afterwards.
package okstatusfirst

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = "Provisioning"
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	metav1.SetMetaDataLabel(&widget.ObjectMeta, "example.com/seen", "true")
	return ctrl.Result{}, r.Update(ctx, widget)
}
