// Package overlaylater is wrong: the first of two edits replaces the pod labels. The second lays the
// user's labels over what is left, which brings no foreign key back.
package overlaylater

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
	live := &appsv1.StatefulSet{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	edits := []edit{
		podLabels(map[string]string{"app": widget.Name}),
		userLabels(widget.Spec.Template.Labels),
	}
	for _, apply := range edits {
		apply(live)
	}
	return ctrl.Result{}, r.Update(ctx, live)
}

type edit func(*appsv1.StatefulSet)

func podLabels(labels map[string]string) edit {
	return func(set *appsv1.StatefulSet) {
		set.Spec.Template.Labels = labels // want "templateassign"
	}
}

func userLabels(extra map[string]string) edit {
	return func(set *appsv1.StatefulSet) {
		set.Spec.Template.Labels = union(set.Spec.Template.Labels, extra)
	}
}

func union(first, second map[string]string) map[string]string {
	out := map[string]string{}
	for key, value := range first {
		out[key] = value
	}
	for key, value := range second {
		out[key] = value
	}
	return out
}
