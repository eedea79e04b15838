// Package rawpatch is wrong, and has no fix: the key that its patch sets would be in no record, and stay for ever.
package rawpatch

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Spec.Replicas == 0 {
		const pause = `{"spec":{"template":{"metadata":{"annotations":{"example.com/paused":"true"}}}}}`
		return ctrl.Result{}, r.Patch(ctx, live, client.RawPatch(types.MergePatchType, []byte(pause)))
	}
	live.Spec.Template = widget.Spec.Template // want "templateassign"
	return ctrl.Result{}, r.Update(ctx, live)
}
