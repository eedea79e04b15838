// Package okmirroredback is right: the conditions are saved through a second object, and only
// then mirrored into the caller's Widget. Reading that Widget again loses nothing.
package okmirroredback

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type MirrorReconciler struct {
	client.Client
}

func (r *MirrorReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.announce(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, err
	}
	before := client.MergeFrom(widget.DeepCopy())
	widget.Status.Ready = widget.Spec.Replicas
	return ctrl.Result{}, r.Status().Patch(ctx, widget, before)
}

func (r *MirrorReconciler) announce(ctx context.Context, widget *widgetv1.Widget) error {
	saved := widget.DeepCopy()
	meta.SetStatusCondition(&saved.Status.Conditions, metav1.Condition{Type: "Started", Status: metav1.ConditionTrue, Reason: "Seen"})
	if err := r.Status().Patch(ctx, saved, client.MergeFrom(widget)); err != nil {
		return err
	}
	widget.Status.Conditions = saved.Status.Conditions
	return nil
}
