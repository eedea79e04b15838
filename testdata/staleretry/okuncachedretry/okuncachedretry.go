// Package okuncachedretry is right: the first attempt uses the cached object, and a Conflict
// replaces it with one from the uncached reader before the next.
package okuncachedretry

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	apiReader client.Reader
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	r.apiReader = mgr.GetAPIReader()
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.savePhase(ctx, widget, "Ready")
}

func (r *Reconciler) savePhase(ctx context.Context, widget *widgetv1.Widget, phase string) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget.Status.Phase = phase
		writeErr := r.Status().Update(ctx, widget)
		if !apierrors.IsConflict(writeErr) {
			return writeErr
		}
		newest := &widgetv1.Widget{}
		if err := r.apiReader.Get(ctx, client.ObjectKeyFromObject(widget), newest); err != nil {
			return err
		}
		*widget = *newest
		return writeErr
	})
}
