// Package getter is wrong: a Gizmo may be written without annotations, and a helper stores one
// through the getter's result.
package getter

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Gizmo struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
}

func (o *Gizmo) DeepCopyObject() runtime.Object {
	return &Gizmo{TypeMeta: o.TypeMeta, ObjectMeta: *o.ObjectMeta.DeepCopy()}
}

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	gizmo := &Gizmo{}
	if err := r.Get(ctx, req.NamespacedName, gizmo); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := gizmo.DeepCopyObject().(*Gizmo)
	annotate(gizmo, "example.com/seen", "true")
	return ctrl.Result{}, r.Patch(ctx, gizmo, client.MergeFrom(base))
}

func annotate(object client.Object, key, value string) {
	annotations := object.GetAnnotations()
	annotations[key] = value // want "nilmap/user"
	object.SetAnnotations(annotations)
}
