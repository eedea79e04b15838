// Package lateedit replaces the pod annotations, and then adds one for some Widgets only.
package lateedit

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/races/build"
)

// Key is on the pods of a Widget whose image is "debug".
const Key = "debug.example.org/enabled"

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	desired := build.Deployment(widget)
	live := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, live, func() error {
		if live.CreationTimestamp.IsZero() {
			desired.DeepCopyInto(live)
		}
		live.Spec.Template.Annotations = desired.Spec.Template.Annotations
		if widget.Spec.Image == "debug" {
			metav1.SetMetaDataAnnotation(&live.Spec.Template.ObjectMeta, Key, "true")
		}
		return nil
	})
	return ctrl.Result{}, err
}
