// Package versionandselflink is wrong: a fresh Deployment takes the live one's version and self
// link, and is written over it. Neither setter carries the template's annotations.
package versionandselflink

import (
	"context"
	"time"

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

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	wanted := &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name},
		Spec:       appsv1.DeploymentSpec{Template: widget.Spec.Template},
	}
	adopt(wanted, live)
	if err := r.Update(ctx, wanted); !apierrors.IsConflict(err) { // want "templateassign"
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Second}, nil
}

func adopt(next, stored metav1.Object) {
	next.SetResourceVersion(stored.GetResourceVersion())
	next.SetSelfLink(stored.GetSelfLink())
}
