// Package okcopiedfirst is right: a function with no result copies the live keys into the
// desired map first, so foreign keys cannot make the two differ.
package okcopiedfirst

import (
	"context"
	"maps"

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
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	want := map[string]string{"example.com/image": widget.Spec.Image}
	adoptMissing(want, live.Spec.Template.Annotations)
	if maps.Equal(live.Spec.Template.Annotations, want) {
		return ctrl.Result{}, nil
	}
	live.Spec.Template.Annotations = want
	return ctrl.Result{}, r.Update(ctx, live)
}

func adoptMissing(into, from map[string]string) {
	for key, value := range from {
		if _, ok := into[key]; !ok {
			into[key] = value
		}
	}
}
