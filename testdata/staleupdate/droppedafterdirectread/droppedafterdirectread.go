// Package droppedafterdirectread is wrong: the read bypasses the cache, but a write by anyone else since then
// still gives a Conflict, which is only logged, so the phase is never saved.
package droppedafterdirectread

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

type round struct {
	api    client.Client
	widget *widgetv1.Widget
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	direct, err := client.New(ctrl.GetConfigOrDie(), client.Options{})
	if err != nil {
		return ctrl.Result{}, err
	}
	this := &round{api: r.Client, widget: &widgetv1.Widget{}}
	if err := direct.Get(ctx, req.NamespacedName, this.widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	this.widget.Status.Phase = "Ready"
	this.publish(ctx)
	return ctrl.Result{}, nil
}

func (p *round) publish(ctx context.Context) {
	if err := p.api.Status().Update(ctx, p.widget); err != nil { // want "staleupdate/dropped"
		ctrl.LoggerFrom(ctx).Error(err, "status not saved")
	}
}
