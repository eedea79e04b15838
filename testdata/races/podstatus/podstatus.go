// Package podstatus saves a status in a deferred function, as gatekeeper's controllers do. A failure
// is joined to the error of a pass that has failed, and is otherwise logged and requeued.
package podstatus

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

// shownError is a failure that the status already shows.
type shownError struct{ error }

func (e *shownError) Unwrap() error { return e.error }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (result ctrl.Result, reconcileErr error) {
	widget, status := &widgetv1.Widget{}, &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, status); err != nil {
		return ctrl.Result{}, err
	}
	before := status.Data["image"]
	defer func() {
		var shown *shownError
		isShown := errors.As(reconcileErr, &shown)
		if saveErr := r.save(ctx, status, before); saveErr != nil {
			if isShown {
				reconcileErr = errors.Join(shown.error, saveErr)
				return
			}
			ctrl.LoggerFrom(ctx).Error(saveErr, "cannot save the status")
			result, reconcileErr = ctrl.Result{Requeue: true}, nil
		}
	}()
	status.Data = map[string]string{"image": widget.Spec.Image}
	if widget.Spec.Image == "" {
		return ctrl.Result{}, &shownError{errors.New("no image")}
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) save(ctx context.Context, status *corev1.ConfigMap, before string) error {
	if status.Data["image"] == before {
		return nil
	}
	return r.Update(ctx, status)
}
