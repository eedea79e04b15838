// A failed write ends the process, so it is not dropped.
package okfatal

import (
	"context"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	api client.Reader
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &v1.Widget{}
	if err := r.api.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Spec.Replicas = 1
	if err := r.Update(ctx, widget); err != nil {
		log.Fatalf("saving: %v", err)
	}
	return ctrl.Result{}, nil
}
