// Package okiterator is right: the live keys reach the desired template through an iterator.
package okiterator

import (
	"context"
	"iter"
	"maps"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
	desired := corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{}}}
	maps.Insert(desired.Annotations, withPrefix(live.Spec.Template.Annotations, "kubectl.kubernetes.io/"))
	live.Spec.Template = desired
	return ctrl.Result{}, r.Update(ctx, live)
}

func withPrefix(all map[string]string, prefix string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for key, value := range all {
			if strings.HasPrefix(key, prefix) && !yield(key, value) {
				return
			}
		}
	}
}
