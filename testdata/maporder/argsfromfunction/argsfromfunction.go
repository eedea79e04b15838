// Package argsfromfunction is wrong: a function builds flags in map order, and its caller uses
// them unsorted as a container's arguments.
package argsfromfunction

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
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
	live.Spec.Template.Spec.Containers = []corev1.Container{{
		Name:  "main",
		Image: widget.Spec.Image,
		Args:  flags(widget.Spec.Env),
	}}
	return ctrl.Result{}, r.Update(ctx, live)
}

func flags(settings map[string]string) []string {
	var args []string
	for name, value := range settings { // want "maporder"
		args = append(args, fmt.Sprintf("--%s=%s", name, value))
	}
	return args
}
