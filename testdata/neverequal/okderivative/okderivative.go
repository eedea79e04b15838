// Package okderivative is correct: DeepDerivative skips what the built container leaves empty, and
// there is no zero number to fill in.
package okderivative

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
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
	if equality.Semantic.DeepDerivative(want, deployment.Spec.Template.Spec.Containers) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(deployment.DeepCopy())
	deployment.Spec.Template.Spec.Containers = want
	return ctrl.Result{}, r.Patch(ctx, deployment, base)
}
