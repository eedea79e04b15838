// Package okatomiccount is right: a goroutine counts its failure, and the count fails the pass.
package okatomiccount

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	direct client.Reader
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) { r.direct = mgr.GetAPIReader() }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.direct.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, err
	}
	var group sync.WaitGroup
	var failures atomic.Int32
	group.Go(func() {
		if err := r.Status().Update(ctx, widget); err != nil {
			failures.Add(1)
		}
	})
	group.Wait()
	if failures.Load() > 0 {
		return ctrl.Result{}, errors.New("the status was not saved")
	}
	return ctrl.Result{}, nil
}
