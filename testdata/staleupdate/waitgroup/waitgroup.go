// Package waitgroup is wrong: the write in a WaitGroup's goroutine drops its error.
package waitgroup

import (
	"context"
	"sync"

	widgetv1 "example.com/operator/api/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var wg sync.WaitGroup
	wg.Go(func() {
		w.Status.Phase = "a"
		_ = r.Status().Update(ctx, w) // want "staleupdate/dropped"
	})
	wg.Wait()
	return ctrl.Result{}, nil
}
