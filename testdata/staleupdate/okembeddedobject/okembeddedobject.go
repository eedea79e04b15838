// Package okembeddedobject is right: the Service that is created is a copy of one written inside
// the Widget's spec. It has its own metadata, so creating it does not use up the Widget's
// version.
package okembeddedobject

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

// ExposedWidget is a Widget that carries a whole Service as a template.
type ExposedWidget struct {
	widgetv1.Widget
	Endpoint *corev1.Service
}

func (w *ExposedWidget) DeepCopyObject() runtime.Object {
	return &ExposedWidget{Widget: *w.Widget.DeepCopy(), Endpoint: w.Endpoint.DeepCopy()}
}

type EndpointReconciler struct {
	client.Client
}

func (r *EndpointReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &ExposedWidget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	endpoint := widget.Endpoint.DeepCopy()
	endpoint.Namespace, endpoint.Name = widget.Namespace, widget.Name
	if err := r.Create(ctx, endpoint); err != nil {
		return ctrl.Result{}, client.IgnoreAlreadyExists(err)
	}
	widget.Status.Phase = "Exposed"
	err := r.Status().Update(ctx, widget)
	if apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, err
}
