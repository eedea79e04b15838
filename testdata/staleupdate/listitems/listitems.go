// Package listitems is wrong: each item of a cached list is written once, and the joined
// errors are returned without a test for Conflict.
package listitems

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(req.Namespace), client.MatchingLabels{"app": req.Name}); err != nil {
		return ctrl.Result{}, err
	}
	var failures []error
	for i := range pods.Items {
		pod := &pods.Items[i]
		metav1.SetMetaDataLabel(&pod.ObjectMeta, "example.com/widget", req.Name)
		if err := r.Update(ctx, pod); err != nil { // want "staleupdate/returned"
			failures = append(failures, fmt.Errorf("labelling %s: %w", pod.Name, err))
		}
	}
	return ctrl.Result{}, errors.Join(failures...)
}
