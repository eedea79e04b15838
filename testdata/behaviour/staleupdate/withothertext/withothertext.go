// Package withothertext: a deferred save wraps its Conflict, and has the pass's own error only as text.
package withothertext

import (
	"context"
	"errors"
	"fmt"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		if saveErr := r.Status().Update(ctx, w); saveErr != nil {
			err = fmt.Errorf("saving the status after %v: %w", err, saveErr)
		}
	}()
	if w.Spec.Image == "" {
		w.Status.Phase = "Invalid"
		return ctrl.Result{}, errors.New("no image")
	}
	w.Status.Phase = "Ready"
	return ctrl.Result{}, nil
}
