// Package onlyimportuse is wrong: the live template's annotations are compared exactly, with
// the desired map first. That comparison is the file's only use of reflect.
package onlyimportuse

import (
	"context"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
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
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	want := map[string]string{"example.com/image": widget.Spec.Image}
	if reflect.DeepEqual(want /* ours */, live.Spec.Template.Annotations /* the cluster's */) { // want "templateequal"
		// Nothing to roll out.
		return ctrl.Result{}, nil
	}
	metav1.SetMetaDataAnnotation(&live.Spec.Template.ObjectMeta, "example.com/image", widget.Spec.Image)
	return ctrl.Result{}, r.Update(ctx, live)
}
