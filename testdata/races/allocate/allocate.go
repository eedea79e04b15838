// Package allocate gives each Widget the first free address of a shared pool.
package allocate

import (
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase != "" {
		return ctrl.Result{}, nil
	}
	pool := &corev1.ConfigMap{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: req.Namespace, Name: "pool"}, pool); err != nil {
		return ctrl.Result{}, err
	}
	taken := strings.Fields(pool.Data["taken"])
	address := fmt.Sprint("address-", len(taken))
	pool.Data = map[string]string{"taken": strings.Join(append(taken, address), " ")}
	if err := r.Update(ctx, pool); err != nil {
		return ctrl.Result{}, err
	}
	before := widget.DeepCopy()
	widget.Status.Phase = address
	return ctrl.Result{}, r.Status().Patch(ctx, widget, client.MergeFrom(before))
}
