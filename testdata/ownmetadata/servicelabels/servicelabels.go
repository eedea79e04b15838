// Package servicelabels is wrong: a Service's labels are compared in a helper and set through the setter.
package servicelabels

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &corev1.Service{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	want := map[string]string{"app": req.Name}
	if upToDate(live, want) {
		return ctrl.Result{}, nil
	}
	live.SetLabels(want) // want "someone else adds.*ownmetadata"
	return ctrl.Result{}, r.Update(ctx, live)
}

func upToDate(object client.Object, want map[string]string) bool {
	return reflect.DeepEqual(object.GetLabels(), want)
}
