// Package resultshared: a pass that succeeds polls again after a minute.
package resultshared

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return later(err)
	}
	return later(nil)
}

func later(err error) (ctrl.Result, error) { return ctrl.Result{RequeueAfter: time.Minute}, err }
