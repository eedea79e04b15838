// Package manypaths is wrong at its last write. Many call paths lead to one harmless write before it.
package manypaths

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type LayeredReconciler struct {
	client.Client
}

func (r *LayeredReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.layer1(ctx, req.NamespacedName); err != nil {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	widget.Status.Phase = "Done"
	return ctrl.Result{}, r.Status().Update(ctx, widget) // want "staleupdate/returned"
}

func (r *LayeredReconciler) layer1(ctx context.Context, key client.ObjectKey) error {
	return errors.Join(r.layer2(ctx, key), r.layer2(ctx, key), r.layer2(ctx, key), r.layer2(ctx, key))
}

func (r *LayeredReconciler) layer2(ctx context.Context, key client.ObjectKey) error {
	return errors.Join(r.layer3(ctx, key), r.layer3(ctx, key), r.layer3(ctx, key), r.layer3(ctx, key))
}

func (r *LayeredReconciler) layer3(ctx context.Context, key client.ObjectKey) error {
	return errors.Join(r.layer4(ctx, key), r.layer4(ctx, key), r.layer4(ctx, key), r.layer4(ctx, key))
}

func (r *LayeredReconciler) layer4(ctx context.Context, key client.ObjectKey) error {
	return errors.Join(r.layer5(ctx, key), r.layer5(ctx, key), r.layer5(ctx, key), r.layer5(ctx, key))
}

func (r *LayeredReconciler) layer5(ctx context.Context, key client.ObjectKey) error {
	return errors.Join(r.layer6(ctx, key), r.layer6(ctx, key), r.layer6(ctx, key), r.layer6(ctx, key))
}

func (r *LayeredReconciler) layer6(ctx context.Context, key client.ObjectKey) error {
	return errors.Join(r.layer7(ctx, key), r.layer7(ctx, key), r.layer7(ctx, key), r.layer7(ctx, key))
}

func (r *LayeredReconciler) layer7(ctx context.Context, key client.ObjectKey) error {
	return errors.Join(r.layer8(ctx, key), r.layer8(ctx, key), r.layer8(ctx, key), r.layer8(ctx, key))
}

func (r *LayeredReconciler) layer8(ctx context.Context, key client.ObjectKey) error {
	settings := &corev1.ConfigMap{}
	if err := r.Get(ctx, key, settings); err != nil {
		return err
	}
	settings.Data = map[string]string{"widget": key.Name}
	return r.Update(ctx, settings)
}
