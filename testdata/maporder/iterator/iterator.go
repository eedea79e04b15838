// Package iterator is wrong: the keys come from an iterator, which has no order either.
package iterator

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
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
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var args []string
	for name := range maps.Keys(widget.Spec.Env) { // want "maporder"
		args = append(args, "--"+name)
	}
	live.Spec.Template.Spec.Containers[0].Args = args
	return ctrl.Result{}, r.Update(ctx, live)
}
