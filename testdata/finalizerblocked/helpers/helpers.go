// Package helpers is wrong: one helper fails on a missing Secret before another can remove the
// finalizer.
package helpers

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

const finalizer = "example.com/cleanup"

// Widget is declared here, so that no other package can know it and enforce an order of deletion.
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
	Spec              widgetv1.WidgetSpec `json:"spec,omitzero"`
}

func (w *Widget) DeepCopyObject() runtime.Object {
	return &Widget{TypeMeta: w.TypeMeta, ObjectMeta: *w.ObjectMeta.DeepCopy(), Spec: w.Spec}
}

type Reconciler struct {
	client.Client
	Revoke func(ctx context.Context, token []byte) error
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	token, err := r.token(ctx, widget.Namespace, widget.Spec.Env["TOKEN_SECRET"])
	if err != nil {
		return ctrl.Result{}, fmt.Errorf("reading the token: %w", err)
	}
	if widget.DeletionTimestamp != nil {
		return r.finalize(ctx, widget, token)
	}
	if controllerutil.AddFinalizer(widget, finalizer) {
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) token(ctx context.Context, namespace, name string) ([]byte, error) {
	secret := &corev1.Secret{}
	err := r.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, secret) // want "finalizerblocked"
	return secret.Data["token"], err
}

func (r *Reconciler) finalize(ctx context.Context, widget *Widget, token []byte) (ctrl.Result, error) {
	if err := r.Revoke(ctx, token); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
