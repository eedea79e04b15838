// Package okrequeueabove is right: the write behind the interface carries a cached version,
// but Reconcile recognises the wrapped Conflict and requeues quietly.
package okrequeueabove

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/staleupdate/okrequeueabove/apply"
)

type Reconciler struct {
	client.Client
	outputs apply.Applicator
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	r.outputs = apply.New(mgr.GetClient())
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := r.applyOutputs(ctx, widget)
	if apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, err
}

func (r *Reconciler) applyOutputs(ctx context.Context, widget *widgetv1.Widget) error {
	settings := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name},
		Data:       widget.Spec.Env,
	}
	if err := r.outputs.Ensure(ctx, settings); err != nil {
		return fmt.Errorf("applying outputs: %w", err)
	}
	return nil
}
