// Package capturedobject is wrong twice: both closures write an object that was read once
// outside, so every attempt sends the same version.
package capturedobject

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	kretry "k8s.io/client-go/util/retry"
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
	if widget.Spec.Replicas == 0 {
		widget.Spec.Replicas = 1
		return ctrl.Result{}, kretry.RetryOnConflict(kretry.DefaultRetry, func() error {
			return r.Update(ctx, widget, client.FieldOwner("widgets")) // want "staleretry/noreread"
		})
	}
	return ctrl.Result{}, r.markReady(ctx, widget)
}

func (r *Reconciler) markReady(ctx context.Context, widget *widgetv1.Widget) error {
	return kretry.OnError(kretry.DefaultBackoff, apierrors.IsConflict, func() error {
		// Each attempt starts from its own copy.
		attempt := widget.DeepCopy()
		attempt.Status.Phase = "Ready"
		return r.Status().Update(ctx, attempt) // want "staleretry/noreread"
	})
}
