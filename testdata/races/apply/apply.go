// Package apply applies a ConfigMap without forcing, and then reports that it is ready.
package apply

import (
	"context"
	"fmt"

	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	settings := corev1apply.ConfigMap(req.Name, req.Namespace).WithData(map[string]string{"image": widget.Spec.Image})
	if err := r.Apply(ctx, settings, client.FieldOwner("widgets")); err != nil {
		return ctrl.Result{}, fmt.Errorf("applying the settings: %w", err)
	}
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
