// Package okmerged is right: the annotations are merged, and the labels are replaced with no comparison.
package okmerged

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	want := map[string]string{}
	maps.Copy(want, live.Annotations)
	want["example.com/owner"] = req.Name
	if maps.Equal(live.Annotations, want) {
		return ctrl.Result{}, nil
	}
	live.Annotations = want
	live.Labels = map[string]string{"app": req.Name}
	return ctrl.Result{}, r.Update(ctx, live)
}
