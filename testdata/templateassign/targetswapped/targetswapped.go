// Package targetswapped is wrong: the target of CreateOrPatch is either the desired Deployment or a
// fetched one, and the fetched one gets the whole desired spec.
package targetswapped

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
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
	desired := &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Name: widget.Name, Namespace: widget.Namespace},
		Spec:       appsv1.DeploymentSpec{Template: widget.Spec.Template},
	}
	var target client.Object = desired
	mutate := func() error { return nil }
	live := &appsv1.Deployment{}
	err := r.Get(ctx, req.NamespacedName, live)
	if client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	if err == nil {
		target = live
		mutate = func() error {
			live.Spec = desired.Spec // want "templateassign"
			return nil
		}
	}
	_, err = controllerutil.CreateOrPatch(ctx, r.Client, target, mutate)
	return ctrl.Result{}, err
}
