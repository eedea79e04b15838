// Package example is a small operator with the four bugs that reconcilers keep having.
package example

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/internal/reconcileutil"
)

const finalizer = "example.com/cleanup"

// Reconciler runs a Deployment for each Widget.
type Reconciler struct {
	client.Client
}

// Reconcile brings a Widget's Deployment up to date.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (result ctrl.Result, reconcileErr error) {
	defer reconcileutil.RetryPass(r, req, &result.RequeueAfter, &reconcileErr)

	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(widget, finalizer) {
		if !widget.DeletionTimestamp.IsZero() {
			return ctrl.Result{}, nil
		}
		if err := r.Update(ctx, widget); err != nil {
			return ctrl.Result{}, err
		}
	}
	if err := r.syncDeployment(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Reconciler) syncDeployment(ctx context.Context, widget *widgetv1.Widget) error {
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), live); err != nil {
		return client.IgnoreNotFound(err)
	}
	if maps.Equal(reconcileutil.Own(live, reconcileutil.PodAnnotations, live.Spec.Template.Annotations), widget.Spec.Template.Annotations) {
		return nil
	}
	foreignKeys := reconcileutil.Snapshot(live, reconcileutil.PodLabels, reconcileutil.PodAnnotations)
	live.Spec.Template = widget.Spec.Template
	foreignKeys.MergeInto(live)
	return r.Update(ctx, live)
}
