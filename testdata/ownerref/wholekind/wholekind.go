// Package wholekind is wrong: the reference's APIVersion is a whole GroupVersionKind as text,
// which the garbage collector cannot look up.
package wholekind

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

var groupVersion = schema.GroupVersion{Group: "example.com", Version: "v1"}

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	kind := groupVersion.WithKind("Widget")
	owner := metav1.OwnerReference{
		APIVersion: kind.String(), // want "ownerref/apiversion"
		Kind:       kind.Kind,
		Name:       widget.Name,
		UID:        widget.UID,
	}
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: widget.Name, Namespace: widget.Namespace}}
	settings.OwnerReferences = []metav1.OwnerReference{owner}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, settings))
}
