// Package undone runs a Widget as a StatefulSet, whose template it replaces if the annotations differ.
package undone

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/races/build"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	like, live := build.Deployment(widget), &appsv1.StatefulSet{}
	want := &appsv1.StatefulSet{ObjectMeta: like.ObjectMeta, Spec: appsv1.StatefulSetSpec{Selector: like.Spec.Selector, Template: like.Spec.Template}}
	if err := r.Get(ctx, req.NamespacedName, live); apierrors.IsNotFound(err) {
		return ctrl.Result{}, r.Create(ctx, want)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if maps.Equal(live.Spec.Template.Annotations, want.Spec.Template.Annotations) {
		return ctrl.Result{}, nil
	}
	live.Spec.Template = want.Spec.Template
	return ctrl.Result{}, r.Update(ctx, live)
}
