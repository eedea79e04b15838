// Package serviceportorder is wrong: the ports come out in map order, so the Service is rewritten
// on most passes.
package serviceportorder

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type PortOrderReconciler struct {
	client.Client
	Listeners map[string]int32
}

func (r *PortOrderReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var ports []corev1.ServicePort
	for name, number := range r.Listeners { // want "maporder"
		ports = append(ports, corev1.ServicePort{Name: name, Port: number})
	}
	front := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, front, func() error {
		front.Spec.Ports = ports
		return nil
	})
	return ctrl.Result{}, err
}
