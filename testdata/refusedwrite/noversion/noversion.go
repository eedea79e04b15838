// Package noversion is wrong: the failed Create leaves the built Widget without a version, and a
// custom resource cannot be updated without one.
package noversion

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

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
	twin := &widgetv1.Widget{ObjectMeta: metav1.ObjectMeta{Name: widget.Name, Namespace: "standby"}, Spec: widget.Spec}
	err := r.Create(ctx, twin)
	if apierrors.IsAlreadyExists(err) {
		err = r.Update(ctx, twin) // want "refusedwrite/noversion"
	}
	return ctrl.Result{}, err
}
