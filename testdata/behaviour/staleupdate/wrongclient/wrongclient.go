// Package wrongclient: the status goes to the management cluster, and nothing to the other one.
package wrongclient

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	Mgmt client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Mgmt.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, r.mgmtStatus().Update(ctx, w)
}

func (r *Reconciler) mgmtStatus() client.SubResourceWriter { return r.Mgmt.Status() }
