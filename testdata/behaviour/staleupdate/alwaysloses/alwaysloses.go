// Package alwaysloses: a pass whose last, optional write always loses to its own heartbeat still succeeds, and polls once a minute.
package alwaysloses

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.heartbeat(ctx, req.NamespacedName); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Phase = "Ready"
	if err := r.Status().Update(ctx, w); err != nil {
		log.FromContext(ctx).Error(err, "saving the phase")
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

func (r *Reconciler) heartbeat(ctx context.Context, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &widgetv1.Widget{}
		if err := r.Get(ctx, key, latest); err != nil {
			return err
		}
		metav1.SetMetaDataAnnotation(&latest.ObjectMeta, "example.com/checked", time.Now().Format(time.RFC3339Nano))
		return r.Update(ctx, latest)
	})
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}
