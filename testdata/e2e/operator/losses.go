package main

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

type lostChange struct{ client.Client }

func (r *lostChange) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Spec.Replicas > 0 {
		return ctrl.Result{}, nil
	}
	widget.Spec.Replicas = 1
	widget.Status.Phase = "Ready"
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type emptyPatch struct{ client.Client }

func (r *emptyPatch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Status.Phase == "Ready" {
		return ctrl.Result{}, nil
	}
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Patch(ctx, widget, client.MergeFrom(widget))
}

type mutateOutside struct{ client.Client }

func (r *mutateOutside) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	settings.Data = widget.Spec.Env
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, settings, func() error { return nil })
	return ctrl.Result{}, err
}

type cacheMutation struct {
	kube     kubernetes.Interface
	settings corelisters.ConfigMapLister
}

// Reconcile tries its write as a dry run first, which leaves a changed cache looking done.
func (r *cacheMutation) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	for _, dryRun := range [][]string{{metav1.DryRunAll}, nil} {
		settings, err := r.settings.ConfigMaps(req.Namespace).Get(req.Name)
		if err != nil {
			return ctrl.Result{}, err
		}
		if settings.Data["state"] == "done" {
			break
		}
		settings.Data["state"] = "done"
		if _, err := r.kube.CoreV1().ConfigMaps(req.Namespace).Update(ctx, settings, metav1.UpdateOptions{DryRun: dryRun}); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

type resultError struct{}

func (*resultError) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{RequeueAfter: time.Hour}, errors.New("not ready")
}
