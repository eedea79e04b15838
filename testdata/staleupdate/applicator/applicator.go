// Package applicator is wrong: the write behind the interface carries a cached version, and
// its Conflict comes back wrapped and is returned like any other failure.
package applicator

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/staleupdate/applicator/apply"
)

type Reconciler struct {
	client.Client
	outputs apply.Applicator
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	r.outputs = apply.New(mgr.GetClient())
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	settings := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name},
		Data:       widget.Spec.Env,
	}
	if err := r.outputs.Overwrite(ctx, settings); err != nil { // want "in apply.updater.Overwrite .*staleupdate/returned"
		return ctrl.Result{}, fmt.Errorf("applying outputs: %w", err)
	}
	return ctrl.Result{}, nil
}
