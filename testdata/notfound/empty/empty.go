// Package empty is wrong: after creating the Deployment the pass goes on with the variable that the
// read left empty.
package empty

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func desired(widget *widgetv1.Widget) *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Name: widget.Name, Namespace: widget.Namespace},
		Spec:       appsv1.DeploymentSpec{Selector: &metav1.LabelSelector{MatchLabels: widget.Spec.Template.Labels}, Template: widget.Spec.Template},
	}
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	deployment := &appsv1.Deployment{}
	err := r.Get(ctx, req.NamespacedName, deployment)
	if apierrors.IsNotFound(err) {
		err = r.Create(ctx, desired(widget))
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(widget.DeepCopy())
	widget.Status.Phase = deployment.Spec.Template.Spec.Containers[0].Image // want "notfound/empty"
	return ctrl.Result{}, r.Status().Patch(ctx, widget, base)
}
