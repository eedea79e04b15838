// Package insidemutate is wrong: the mutate function replaces the Deployment's own annotations, and
// CreateOrPatch compares before and after. The deployment controller's revision is removed on every pass.
package insidemutate

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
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
	deployment := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: widget.Name, Namespace: widget.Namespace}}
	_, err := controllerutil.CreateOrPatch(ctx, r.Client, deployment, func() error {
		deployment.Annotations = map[string]string{"example.com/image": widget.Spec.Image} // want "ownmetadata"
		deployment.Spec.Replicas = &widget.Spec.Replicas
		return nil
	})
	return ctrl.Result{}, err
}

func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Owns(&appsv1.Deployment{}).Complete(r)
}
