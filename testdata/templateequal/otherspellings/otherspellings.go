// Package otherspellings is wrong three times: each of these comparisons is exact as well.
package otherspellings

import (
	"context"
	"maps"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"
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
	want := widget.Spec.Template
	if cmp.Diff(live.Spec.Template.Annotations, want.Annotations) == "" && // want "templateequal"
		labels.Equals(live.Spec.Template.Labels, want.Labels) && // want "templateequal"
		maps.EqualFunc(live.Spec.Template.GetAnnotations(), want.Annotations, sameValue) { // want "templateequal"
		return ctrl.Result{}, nil
	}
	live.Spec.Template = want
	return ctrl.Result{}, r.Update(ctx, live)
}

func sameValue(a, b string) bool { return a == b }
