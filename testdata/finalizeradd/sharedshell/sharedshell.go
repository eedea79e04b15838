// Package sharedshell is wrong: a generic shell reads the object and hands it to the handler of its
// type. The Widget's handler adds its finalizer above the deletion branch.
package sharedshell

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

const finalizer = "example.com/cleanup"

type handler[T client.Object] interface {
	Handle(ctx context.Context, object T) error
}

type Shell[T client.Object] struct {
	client.Client
	newObject func() T
	handler   handler[T]
}

func (s *Shell[T]) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	object := s.newObject()
	if err := s.Get(ctx, req.NamespacedName, object); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, s.handler.Handle(ctx, object)
}

type widgetHandler struct {
	client.Client
}

func (h *widgetHandler) Handle(ctx context.Context, widget *widgetv1.Widget) error {
	base := client.MergeFrom(widget.DeepCopy())
	if controllerutil.AddFinalizer(widget, finalizer) { // want "finalizeradd/deleting"
		if err := h.Patch(ctx, widget, base); err != nil {
			return err
		}
	}
	if !widget.DeletionTimestamp.IsZero() {
		base = client.MergeFrom(widget.DeepCopy())
		controllerutil.RemoveFinalizer(widget, finalizer)
		return h.Patch(ctx, widget, base)
	}
	return nil
}

type settingsHandler struct{}

func (settingsHandler) Handle(ctx context.Context, settings *corev1.ConfigMap) error {
	ctrl.LoggerFrom(ctx).Info("settings seen", "keys", len(settings.Data))
	return nil
}

func Setup(mgr ctrl.Manager) error {
	c := mgr.GetClient()
	widgets := &Shell[*widgetv1.Widget]{c, func() *widgetv1.Widget { return &widgetv1.Widget{} }, &widgetHandler{c}}
	if err := ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(widgets); err != nil {
		return err
	}
	settings := &Shell[*corev1.ConfigMap]{c, func() *corev1.ConfigMap { return &corev1.ConfigMap{} }, settingsHandler{}}
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(settings)
}
