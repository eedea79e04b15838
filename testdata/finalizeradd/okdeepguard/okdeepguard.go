// Package okdeepguard is right: the deletion guard is five calls deep.
package okdeepguard

import (
	"context"
	widgetv1 "example.com/operator/api/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type R struct{ client.Client }

func (r *R) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if ok4(w) && controllerutil.AddFinalizer(w, "a/b") {
		if err := r.Update(ctx, w); err != nil && !apierrors.IsConflict(err) {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
func ok0(w *widgetv1.Widget) bool {
	if !w.DeletionTimestamp.IsZero() {
		return false
	}
	return true
}
func ok1(w *widgetv1.Widget) bool { return w.Spec.Image != "x1" && ok0(w) }
func ok2(w *widgetv1.Widget) bool { return w.Spec.Image != "x2" && ok1(w) }
func ok3(w *widgetv1.Widget) bool { return w.Spec.Image != "x3" && ok2(w) }
func ok4(w *widgetv1.Widget) bool { return w.Spec.Image != "x4" && ok3(w) }
