// Package receiverfield is wrong: the live StatefulSet is kept in a struct field, and a method
// returns the exact comparison of its template annotations.
package receiverfield

import (
	"context"
	"maps"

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
	live := &appsv1.StatefulSet{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	current := &workload{set: live}
	if current.upToDate(map[string]string{"example.com/image": widget.Spec.Image}) {
		return ctrl.Result{}, nil
	}
	metav1.SetMetaDataAnnotation(&live.Spec.Template.ObjectMeta, "example.com/image", widget.Spec.Image)
	return ctrl.Result{}, r.Update(ctx, live)
}

type workload struct {
	set *appsv1.StatefulSet
}

func (w *workload) upToDate(want map[string]string) bool {
	return maps.Equal(w.set.Spec.Template.Annotations, want) // want "templateequal"
}
