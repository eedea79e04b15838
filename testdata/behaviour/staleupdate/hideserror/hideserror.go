// Package hideserror: the error of Pull is returned, also when saving the status meets a Conflict.
package hideserror

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	Pull func(image string) error
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Pull(w.Spec.Image); err != nil {
		r.setPhase(ctx, w, "Failed")
		log.FromContext(ctx).Info("the pull failed")
		return ctrl.Result{}, err
	}
	r.setPhase(ctx, w, "Ready")
	return ctrl.Result{}, nil
}

func (r *Reconciler) setPhase(ctx context.Context, w *widgetv1.Widget, phase string) {
	w.Status.Phase = phase
	_ = r.Status().Update(ctx, w)
}
