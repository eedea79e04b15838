// Package seeddata: the offset that the workload keeps in its ConfigMap is not set back to its first value.
package seeddata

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
	state := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: w.Namespace},
		Data:       map[string]string{"cluster": w.Name, "offset": "0"},
	}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, state, func() error {
		return controllerutil.SetControllerReference(w, state, r.Scheme())
	})
	return ctrl.Result{}, err
}
