// Package plaindeferred: a deferred closure saves the status. If that fails, it joins the failure to
// the error of a pass that failed, and otherwise logs it and asks for another pass.
package plaindeferred

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (result ctrl.Result, err error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		saveErr := r.Status().Update(ctx, w)
		if saveErr == nil {
			return
		}
		if err != nil {
			err = errors.Join(err, saveErr)
			return
		}
		log.FromContext(ctx).Error(saveErr, "cannot save the status")
		result = ctrl.Result{RequeueAfter: time.Second}
	}()
	if w.Spec.Image == "" {
		w.Status.Phase = "Failed"
		return ctrl.Result{}, errors.New("no image")
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, nil
}
