// Package wrongreader: a Conflict in the remote cluster is never settled by reading the local one.
package wrongreader

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	Local, Remote client.Client
	APIReader     client.Reader
}

func Setup(mgr, remote ctrl.Manager) error {
	r := &Reconciler{Local: mgr.GetClient(), Remote: remote.GetClient(), APIReader: mgr.GetAPIReader()}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Remote.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.Remote.Status().Update(ctx, w)
}
