// Package okdirectclient is right: the constructor builds a client with no cache and a typed
// clientset, so both written objects come straight from the API server.
package okdirectclient

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	kube kubernetes.Interface
}

func New(mgr ctrl.Manager) (*Reconciler, error) {
	direct, err := client.New(mgr.GetConfig(), client.Options{Scheme: mgr.GetScheme()})
	if err != nil {
		return nil, err
	}
	kube, err := kubernetes.NewForConfig(mgr.GetConfig())
	if err != nil {
		return nil, err
	}
	return &Reconciler{Client: direct, kube: kube}, nil
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	settings, err := r.kube.CoreV1().ConfigMaps(req.Namespace).Get(ctx, req.Name, metav1.GetOptions{})
	if err != nil {
		return ctrl.Result{}, err
	}
	settings.Data = widget.Spec.Env
	if _, err := r.kube.CoreV1().ConfigMaps(req.Namespace).Update(ctx, settings, metav1.UpdateOptions{}); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Phase = "Configured"
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
