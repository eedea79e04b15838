// Reduce hands back the only error of an aggregate as it is, so the retry sees the Conflict.
package okreducedaggregate

import (
	"context"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	api client.Reader
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget := &v1.Widget{}
		if err := r.api.Get(ctx, req.NamespacedName, widget); err != nil {
			return err
		}
		widget.Spec.Replicas = 1
		return utilerrors.Reduce(utilerrors.NewAggregate([]error{r.Update(ctx, widget)}))
	})
}
