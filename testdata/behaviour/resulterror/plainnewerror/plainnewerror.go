// Package plainnewerror: a widget with no image brings another pass, and one that is not ready is
// polled.
package plainnewerror

import (
	"context"
	"fmt"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return r.check(w)
}

func (r *Reconciler) check(w *widgetv1.Widget) (ctrl.Result, error) {
	if w.Spec.Image == "" {
		return ctrl.Result{RequeueAfter: 30 * time.Second}, fmt.Errorf("%s has no image", w.Name)
	}
	if w.Status.Ready < w.Spec.Replicas {
		return ctrl.Result{RequeueAfter: 5 * time.Second}, nil
	}
	return ctrl.Result{}, nil
}
