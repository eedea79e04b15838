// Package resultonlylogged is wrong: AddFinalizer's result guards a log line and not the
// write, so this pipeline step writes on every pass.
//
// Shape: https://github.com/kubernetes-sigs/kubebuilder/pull/2201
package resultonlylogged

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	cu "sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	logf "sigs.k8s.io/controller-runtime/pkg/log"

	api "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.DeletionTimestamp != nil {
		return ctrl.Result{}, nil
	}
	stages := []func(context.Context, *api.Widget) error{r.protect, r.report}
	for _, stage := range stages {
		if err := stage(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) protect(ctx context.Context, w *api.Widget) error {
	if cu.AddFinalizer(w, "example.com/archive") { // want "finalizeradd/everypass"
		logf.FromContext(ctx).Info("now protected")
	}
	return r.Update(ctx, w)
}

func (r *Reconciler) report(ctx context.Context, w *api.Widget) error {
	w.Status.Phase = "Protected"
	return r.Status().Update(ctx, w)
}
