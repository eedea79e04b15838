// Package stepsave: the finalizer's write also saves what an earlier step in a list has changed.
package stepsave

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	for _, step := range []func(context.Context, *widgetv1.Widget) error{label, r.addFinalizer} {
		if err := step(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func label(_ context.Context, w *widgetv1.Widget) error {
	metav1.SetMetaDataLabel(&w.ObjectMeta, "managed", "true")
	return nil
}

func (r *Reconciler) addFinalizer(ctx context.Context, w *widgetv1.Widget) error {
	controllerutil.AddFinalizer(w, "example.com/cleanup")
	return r.Update(ctx, w)
}
