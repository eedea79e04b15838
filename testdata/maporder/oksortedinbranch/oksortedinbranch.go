// Package oksortedinbranch is right: the list is sorted after its last append. The container that
// holds it is only built on one branch.
package oksortedinbranch

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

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
	wanted := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if widget.Spec.Image != "" {
		wanted.Spec.Template.Spec.Containers = []corev1.Container{helper(widget)}
	}
	return ctrl.Result{}, r.Create(ctx, wanted)
}

func helper(widget *widgetv1.Widget) corev1.Container {
	var flags []string
	for name, value := range widget.Spec.Env {
		flags = append(flags, name+"="+value)
	}
	flags = append(flags, "-quiet")
	slices.Sort(flags)
	return corev1.Container{Name: "helper", Args: flags}
}
