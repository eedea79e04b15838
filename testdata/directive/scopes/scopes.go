// Package scopes has directives for a line and a function, and three faulty ones.
package scopes

import (
	"context"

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
	//reconcilelint:ignore staleupdate/dropped the next pass repeats it
	_ = r.Update(ctx, widget)
	_ = r.Update(ctx, widget) //reconcilelint:ignore staleupdate likewise
	r.save(ctx, widget)
	return ctrl.Result{}, nil /* want "no maporder finding.*directive/unused" */ //reconcilelint:ignore maporder left over
}

//reconcilelint:ignore staleupdate,lostchange best effort // want "no lostchange finding"
func (r *Reconciler) save(ctx context.Context, widget *widgetv1.Widget) {
	_ = r.Status().Update(ctx, widget)
}

var _ = 1 /* want "no reason.*directive/invalid" */ //reconcilelint:ignore staleupdate
var _ = 2 /* want "unknown rule .staleupdates" */   //reconcilelint:ignore staleupdates typo
