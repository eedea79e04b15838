// Package revisionloop is wrong: it strips the revision that the deployment controller keeps writing.
package revisionloop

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
	want := map[string]string{"example.com/owner": req.Name}
	if !maps.Equal(live.Annotations, want) {
		live.Annotations = want // want "loops on any cluster.*ownmetadata"
		return ctrl.Result{}, r.Update(ctx, live)
	}
	return ctrl.Result{}, nil
}
