// Package okidentityoutside is right: only the name, the namespace and the immutable selector
// are set outside the mutate function.
package okidentityoutside

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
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
	deployment := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	deployment.Spec.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{"app": widget.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, deployment, func() error {
		metav1.SetMetaDataLabel(&deployment.Spec.Template.ObjectMeta, "app", widget.Name)
		deployment.Spec.Template.Spec.Containers = []corev1.Container{{Name: "main", Image: widget.Spec.Image}}
		return nil
	})
	return ctrl.Result{}, err
}
