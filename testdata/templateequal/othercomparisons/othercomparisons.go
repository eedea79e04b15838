// Package othercomparisons is wrong: each of these is an exact comparison, or finds a foreign key to be drift.
package othercomparisons

import (
	"context"
	"maps"
	"strings"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct {
	client.Client
	want corev1.PodTemplateSpec
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	changed := cmp.Diff(live.Spec.Template.Annotations, r.want.Annotations) != ""                               // want "templateequal"
	changed = !labels.Equals(live.Spec.Template.Annotations, r.want.Annotations) || changed                     // want "templateequal"
	changed = !maps.EqualFunc(live.Spec.Template.Annotations, r.want.Annotations, strings.EqualFold) || changed // want "templateequal"
	// DeepDerivative ignores what its first operand lacks, so the live one must come second.
	changed = !equality.Semantic.DeepDerivative(live.Spec.Template, r.want) || changed // want "templateequal"
	if !changed {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Delete(ctx, live)
}
