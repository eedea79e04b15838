// Package capilatehelper is wrong: NewHelper copies the base after the last change, so the patch is empty.
package capilatehelper

import (
	"context"

	"sigs.k8s.io/cluster-api/util/patch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/frameworks/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Spec.Replicas = 1
	helper, err := patch.NewHelper(widget, r.Client) // want "emptypatch"
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, helper.Patch(ctx, widget)
}
