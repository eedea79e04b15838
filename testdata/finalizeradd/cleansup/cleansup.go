// Package cleansup is wrong: an object that lacks the finalizer never reaches the clean-up.
package cleansup

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !controllerutil.ContainsFinalizer(widget, "example.com/cleanup") {
		controllerutil.AddFinalizer(widget, "example.com/cleanup") // want "finalizeradd/deleting"
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	if !widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, r.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: req.Name}})
	}
	return ctrl.Result{}, nil
}
