// Package okbeforeafter is right: it compares one live object before and after its own edits,
// so foreign keys are on both sides.
package okbeforeafter

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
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
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := live.DeepCopy()
	metav1.SetMetaDataAnnotation(&live.Spec.Template.ObjectMeta, "example.com/image", widget.Spec.Image)
	live.Spec.Template.Spec.Containers[0].Image = widget.Spec.Image
	if equality.Semantic.DeepEqual(before.Spec.Template, live.Spec.Template) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Update(ctx, live)
}
