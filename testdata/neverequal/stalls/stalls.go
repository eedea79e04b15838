// Package stalls is wrong: the built containers lack the defaults of the server, so every pass ends
// early and the Widget never becomes ready.
package stalls

import (
	"context"
	"reflect"
	"time"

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
	deployment := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, deployment); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	want := []corev1.Container{{Name: "main", Image: widget.Spec.Image}}
	if !reflect.DeepEqual(deployment.Spec.Template.Spec.Containers, want) { // want "neverequal/stalls"
		base := client.MergeFrom(deployment.DeepCopy())
		deployment.Spec.Template.Spec.Containers = want
		if err := r.Patch(ctx, deployment, base); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	base := client.MergeFrom(widget.DeepCopy())
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Patch(ctx, widget, base)
}
