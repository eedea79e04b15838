// Package freshoverlive is wrong twice: a fresh workload takes the live one's version, or its own labels, and is written over it.
package freshoverlive

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	desired := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	desired.ResourceVersion = live.ResourceVersion
	return ctrl.Result{}, r.Update(ctx, desired) // want "templateassign"
}

func Overwrite(ctx context.Context, kube kubernetes.Interface, name string) error {
	api := kube.AppsV1().StatefulSets("default")
	existing, err := api.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	desired := &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Name: name}}
	keepLabels(&desired.ObjectMeta, existing.ObjectMeta)
	_, err = api.Update(ctx, desired, metav1.UpdateOptions{}) // want "templateassign"
	return err
}

func keepLabels(desired *metav1.ObjectMeta, existing metav1.ObjectMeta) {
	desired.SetLabels(existing.Labels)
}
