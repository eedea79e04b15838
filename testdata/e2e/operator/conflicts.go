package main

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type status struct{ client.Client }

func (r *status) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == "Ready" {
		return ctrl.Result{}, nil
	}
	markReady(widget)
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return again, nil
}

type plainStatus struct{ client.Client }

func (r *plainStatus) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == "Ready" {
		return ctrl.Result{}, nil
	}
	markReady(widget)
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return again, nil
}

func markReady(widget *widgetv1.Widget) {
	widget.Status.Phase = "Ready"
	meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Done"})
}

type progress struct{ client.Client }

func (r *progress) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Ready == 2 {
		return ctrl.Result{}, nil
	}
	widget.Status.Ready++
	if err := r.Status().Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return again, nil
}

type dropped struct{ client.Client }

func (r *dropped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase != "" || widget.Annotations["touched"] != "" {
		return ctrl.Result{}, nil
	}
	if err := touch(ctx, r.Client, req); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = "Ready"
	_ = r.Status().Update(ctx, widget)
	return ctrl.Result{}, nil
}

type noReread struct{ client.Client }

func (r *noReread) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == "Ready" {
		return ctrl.Result{}, nil
	}
	if err := touch(ctx, r.Client, req); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return r.Status().Update(ctx, widget)
	})
}

// touch stands for another writer that gets in between a read and a write.
func touch(ctx context.Context, c client.Client, req ctrl.Request) error {
	other := &widgetv1.Widget{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	return c.Patch(ctx, other, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"annotations":{"touched":"yes"}}}`)))
}

type twoCopies struct{ client.Client }

func (r *twoCopies) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Spec.Replicas > 0 {
		return ctrl.Result{}, nil
	}
	defaulted := widget.DeepCopy()
	defaulted.Spec.Replicas = 1
	if err := r.Update(ctx, defaulted); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
