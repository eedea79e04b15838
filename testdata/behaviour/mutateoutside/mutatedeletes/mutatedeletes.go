// Package mutatedeletes: the ConfigMap is deleted only when the widget has no settings.
package mutatedeletes

import (
	"context"

	corev1 "k8s.io/api/core/v1"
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
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: w.Namespace}}
	cm.Data = w.Spec.Env
	if len(cm.Data) == 0 {
		return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, cm))
	}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, cm, func() error { return nil })
	return ctrl.Result{}, err
}
