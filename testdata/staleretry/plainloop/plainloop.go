// Package plainloop is wrong: a hand-written loop waits and repeats the write on Conflict but
// never reads the object again.
package plainloop

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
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
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = "Ready"
	var err error
	for retry := 0; retry < 5; retry++ {
		err = r.Status().Update(ctx, widget) // want "staleretry/noreread"
		if !apierrors.IsConflict(err) {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return ctrl.Result{}, err
}
