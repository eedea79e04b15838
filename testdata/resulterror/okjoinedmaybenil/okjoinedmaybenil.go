// Package okjoinedmaybenil is right: the joined error is nil whenever every delete works, and then the delay is
// all that schedules the next sweep.
package okjoinedmaybenil

import (
	"context"
	"errors"
	"time"

	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type SweepReconciler struct {
	client.Client
}

func (r *SweepReconciler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	widgets := &widgetv1.WidgetList{}
	if err := r.List(ctx, widgets); err != nil {
		return ctrl.Result{}, err
	}
	failures := make([]error, len(widgets.Items))
	workqueue.ParallelizeUntil(ctx, 4, len(failures), func(i int) {
		if err := r.Delete(ctx, &widgets.Items[i]); err != nil {
			failures[i] = client.IgnoreNotFound(err)
		}
	})
	return ctrl.Result{RequeueAfter: time.Hour}, errors.Join(failures...)
}
