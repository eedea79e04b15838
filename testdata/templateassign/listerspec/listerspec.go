// Package listerspec is wrong: a copy of a lister's Deployment is still live, and assigning
// its whole Spec discards the template's metadata.
package listerspec

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	appslisters "k8s.io/client-go/listers/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct {
	kube        kubernetes.Interface
	deployments appslisters.DeploymentLister
}

func New(kube kubernetes.Interface, factory informers.SharedInformerFactory) *Reconciler {
	return &Reconciler{kube: kube, deployments: factory.Apps().V1().Deployments().Lister()}
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cached, err := r.deployments.Deployments(req.Namespace).Get(req.Name)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	next := cached.DeepCopy()
	next.Spec = desiredSpec(req.Name) // want "templateassign"
	_, err = r.kube.AppsV1().Deployments(req.Namespace).Update(ctx, next, metav1.UpdateOptions{})
	return ctrl.Result{}, err
}

func desiredSpec(name string) appsv1.DeploymentSpec {
	app := map[string]string{"app": name}
	return appsv1.DeploymentSpec{
		Selector: &metav1.LabelSelector{MatchLabels: app},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: app},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "example.com/widget:1"}}},
		},
	}
}
