// The deep copy is turned off in a ListOptions value, and the items are then changed.
package nocopylistoptions

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	pods := &corev1.PodList{}
	if err := r.List(ctx, pods, &client.ListOptions{Namespace: req.Namespace, UnsafeDisableDeepCopy: new(true)}); err != nil {
		return ctrl.Result{}, err
	}
	for i := range pods.Items {
		delete(pods.Items[i].Labels, "role") // want "cachemutation"
	}
	return ctrl.Result{}, nil
}
