// Package optionsinvariable is wrong: cmp.Diff's options, which are kept in a variable, leave the pod
// template's metadata in the comparison.
package optionsinvariable

import (
	"context"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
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
	if cmp.Diff(live.Spec.Template, widget.Spec.Template, ignored) == "" { // want "templateequal"
		return ctrl.Result{}, nil
	}
	live.Spec.Template = widget.Spec.Template
	return ctrl.Result{}, r.Update(ctx, live)
}

var ignored = cmp.Options{
	cmpopts.IgnoreFields(corev1.PodSpec{}, "DNSPolicy", "SchedulerName"),
}
