// Package okunlockedpatch is right: neither server-side apply nor a merge patch without a lock
// sends the cached version.
package okunlockedpatch

import (
	"context"

	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	settings := corev1ac.ConfigMap(widget.Name, widget.Namespace).WithData(widget.Spec.Env)
	if err := r.Apply(ctx, settings, client.FieldOwner("widgets"), client.ForceOwnership); err != nil {
		return ctrl.Result{}, err
	}
	base := widget.DeepCopy()
	widget.Status.Phase = "Configured"
	return ctrl.Result{}, r.Status().Patch(ctx, widget, client.MergeFrom(base))
}
