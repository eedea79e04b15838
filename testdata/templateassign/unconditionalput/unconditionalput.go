// Package unconditionalput is wrong: a StatefulSet built in memory is sent to Update with no version. The server
// accepts that and replaces the live template, keys and all.
package unconditionalput

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type OverwritingReconciler struct {
	client.Client
}

func (r *OverwritingReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.StatefulSet{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	wanted := &appsv1.StatefulSet{
		ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name},
		Spec:       appsv1.StatefulSetSpec{Template: *widget.Spec.Template.DeepCopy()},
	}
	if equality.Semantic.DeepDerivative(wanted.Spec, live.Spec) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Update(ctx, wanted) // want "templateassign"
}
