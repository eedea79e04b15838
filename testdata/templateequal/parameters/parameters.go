// Package parameters is wrong: a helper that sees only two maps compares them, so the fix goes to its call.
package parameters

import (
	"context"
	"maps"
	"time"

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
	want := map[string]string{"example.com/name": req.Name}
	if same(live.Spec.Template.Annotations, want) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{RequeueAfter: time.Second}, nil
}

func same(have, want map[string]string) bool {
	return maps.Equal(have, want) // want "templateequal"
}
