// Package loggingfunction is wrong: the Service's ports and selector are assigned before the
// call, and the mutate function kept in a variable only logs.
package loggingfunction

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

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
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	service.Spec.Selector = map[string]string{"app": widget.Name}
	service.Spec.Ports = []corev1.ServicePort{{Name: "web", Port: 80}}
	announce := func() error {
		ctrl.LoggerFrom(ctx).Info("syncing the service")
		return nil
	}
	if _, err := controllerutil.CreateOrPatch(ctx, r.Client, service, announce); err != nil { // want "mutateoutside"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}
