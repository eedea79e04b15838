// A client that is made with the DryRun option saves nothing.
package okdryrunoption

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	config *rest.Config
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	trial, err := client.New(r.config, client.Options{Scheme: r.Scheme(), DryRun: new(true)})
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Spec.Replicas++
	if err := trial.Update(ctx, widget.DeepCopy()); err != nil {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	err = r.Update(ctx, widget)
	if apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, err
}
