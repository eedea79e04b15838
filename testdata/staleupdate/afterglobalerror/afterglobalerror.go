// Package afterglobalerror is wrong: a package-level error variable may be nil, so the code below its test runs.
package afterglobalerror

import (
	"context"
	widgetv1 "example.com/operator/api/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type R struct{ client.Client }

func (r *R) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if setupErr != nil {
		return ctrl.Result{}, setupErr
	}
	w.Status.Phase = "x"
	_ = r.Status().Update(ctx, w) // want "staleupdate/dropped"
	return ctrl.Result{}, nil
}

var setupErr error

func Init(e error) { setupErr = e }
