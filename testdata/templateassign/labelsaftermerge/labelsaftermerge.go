// Package labelsaftermerge is wrong: the template is replaced, and then its labels again. A fix must cover both
// assignments.
package labelsaftermerge

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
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
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(live.DeepCopy())
	live.Spec.Template = widget.Spec.Template // want "templateassign"
	live.Spec.Template.Labels = map[string]string{"widget": widget.Name}
	return ctrl.Result{}, r.Patch(ctx, live, base)
}
