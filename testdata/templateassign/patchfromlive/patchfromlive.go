// Package patchfromlive is wrong: a Deployment built in memory is patched with the live one as its base,
// so the patch deletes every template annotation that the operator did not set.
package patchfromlive

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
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
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	want := &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Name: widget.Name, Namespace: widget.Namespace},
		Spec:       appsv1.DeploymentSpec{Selector: live.Spec.Selector, Template: widget.Spec.Template},
	}
	return ctrl.Result{}, r.Patch(ctx, want, client.MergeFrom(live)) // want "templateassign"
}
