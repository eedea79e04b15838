// Package okcleanuppod is right: the Pod is created only for a Widget that is being deleted, to
// clean up after it.
package okcleanuppod

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

const finalizer = "example.com/cleanup"

type Reconciler struct {
	client.Client
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Owns(&corev1.Pod{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() || !controllerutil.ContainsFinalizer(widget, finalizer) {
		return ctrl.Result{}, nil
	}
	live := &corev1.Pod{}
	err := r.Get(ctx, req.NamespacedName, live)
	if apierrors.IsNotFound(err) {
		return ctrl.Result{}, r.startCleanup(ctx, widget)
	}
	if err != nil || live.Status.Phase != corev1.PodSucceeded {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *Reconciler) startCleanup(ctx context.Context, widget *widgetv1.Widget) error {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: widget.Name, Namespace: widget.Namespace}, Spec: widget.Spec.Template.Spec}
	if err := ctrl.SetControllerReference(widget, pod, r.Scheme()); err != nil {
		return err
	}
	return r.Create(ctx, pod)
}
