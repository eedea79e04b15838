// Package twomaps is wrong twice: each of the live template's maps is replaced. Locals named
// labels and maps hide the usual import names, and one assignment has a comment inside.
package twomaps

import (
	"context"
	"strconv"

	apps "k8s.io/api/apps/v1"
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
	var live apps.Deployment
	if err := r.Get(ctx, req.NamespacedName, &live); err != nil {
		return ctrl.Result{}, err
	}
	labels := map[string]string{"app": widget.Name}
	maps := strconv.Itoa(len(widget.Spec.Env))
	template := &live.Spec.Template
	template.Labels = labels                                                                    // want "templateassign"
	template.Annotations = map[string]string{"example.com/settings": maps /* rolls the pods */} // want "templateassign"
	return ctrl.Result{}, r.Update(ctx, &live)
}
