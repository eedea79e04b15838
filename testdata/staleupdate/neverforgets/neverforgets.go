// Package neverforgets is wrong, and has no fix: with no Forget, the count of failures cannot bound a retry.
package neverforgets

import (
	"context"

	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	queue workqueue.TypedRateLimitingInterface[string]
}

func (r *Reconciler) sync(ctx context.Context, key string) error {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, client.ObjectKey{Name: key}, widget); err != nil {
		return err
	}
	widget.Spec.Image = "app"
	return r.Update(ctx, widget) // want "staleupdate/dropped"
}

func (r *Reconciler) Next(ctx context.Context) bool {
	key, quit := r.queue.Get()
	if quit {
		return false
	}
	defer r.queue.Done(key)
	if err := r.sync(ctx, key); err != nil {
		ctrl.Log.Error(err, "syncing")
	}
	return true
}
