// Package matchedlater: the pod that was made for a widget is found again.
package matchedlater

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

var kind = schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Widget"}

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	pods := &corev1.PodList{}
	if err := r.List(ctx, pods, client.InNamespace(w.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	for _, pod := range pods.Items {
		if owner := metav1.GetControllerOf(&pod); owner != nil && owner.APIVersion == kind.String() && owner.Name == w.Name {
			return ctrl.Result{}, nil
		}
	}
	owner := metav1.OwnerReference{APIVersion: kind.String(), Kind: kind.Kind, Name: w.Name, UID: w.UID, Controller: new(true)}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{
		GenerateName: w.Name + "-", Namespace: w.Namespace, OwnerReferences: []metav1.OwnerReference{owner},
	}})
}
