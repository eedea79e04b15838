// Package phasemovedon is wrong: a failed write is only logged, and the same pass saves a phase in
// which no later pass repeats it.
package phasemovedon

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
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
	if widget.Status.Phase == "Stopped" {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	deployment := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, deployment); err != nil {
		return ctrl.Result{}, err
	}
	deployment.Spec.Replicas = new(int32)
	if err := r.Update(ctx, deployment); err != nil { // want "staleupdate/dropped"
		ctrl.LoggerFrom(ctx).Error(err, "cannot stop the deployment")
	}
	patch := client.MergeFrom(widget.DeepCopy())
	widget.Status.Phase = "Stopped"
	if err := r.Status().Patch(ctx, widget, patch); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}
