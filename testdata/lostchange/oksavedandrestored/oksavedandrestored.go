// Package oksavedandrestored is right: the changed status is set aside before Update and put
// back before the status write.
package oksavedandrestored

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
	status := widget.Status.DeepCopy()
	metav1.SetMetaDataLabel(&widget.ObjectMeta, "example.com/seen", "true")
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status = *status
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
