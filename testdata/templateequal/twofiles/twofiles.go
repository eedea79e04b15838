// Package twofiles is wrong in two files. Here the pod template nested in a live CronJob must
// have exactly the desired annotations.
package twofiles

import (
	"context"
	"maps"

	batchv1 "k8s.io/api/batch/v1"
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
	live := &batchv1.CronJob{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	want := map[string]string{"example.com/image": widget.Spec.Image}
	if !maps.Equal(live.Spec.JobTemplate.Spec.Template.Annotations, want) { // want "templateequal"
		live.Spec.JobTemplate.Spec.Template.Annotations = want
		return ctrl.Result{}, r.Update(ctx, live)
	}
	return ctrl.Result{}, r.syncReplicaSets(ctx, req.Namespace, want)
}
