// Package timeoutreplaces: no attempt reads again, and the loop ends with a timeout in place of the Conflict.
package timeoutreplaces

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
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
	if w.Spec.Replicas > 0 {
		return ctrl.Result{}, nil
	}
	w.Spec.Replicas = 1
	return ctrl.Result{}, r.save(ctx, w)
}

func (r *Reconciler) save(ctx context.Context, obj client.Object) error {
	backoff := wait.Backoff{Duration: 10 * time.Millisecond, Factor: 2, Steps: 3}
	return wait.ExponentialBackoff(backoff, func() (bool, error) {
		err := r.Update(ctx, obj)
		if apierrors.IsConflict(err) {
			return false, nil
		}
		return err == nil, err
	})
}
