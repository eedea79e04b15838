// Package savesfailure saves a failed phase after a Conflict. The log line explains that, so a fix that hides it is unsafe.
package savesfailure

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, secret := &widgetv1.Widget{}, &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, err
	}
	secret.StringData = widget.Spec.Env
	if err := r.Update(ctx, secret); err != nil { // want "staleupdate/returned"
		return r.fail(ctx, widget, err)
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) fail(ctx context.Context, widget *widgetv1.Widget, err error) (ctrl.Result, error) {
	ctrl.Log.Error(err, "cannot save the Secret")
	base := client.MergeFrom(widget.DeepCopy())
	widget.Status.Phase = "Failed"
	return ctrl.Result{RequeueAfter: time.Minute}, r.Status().Patch(ctx, widget, base)
}
