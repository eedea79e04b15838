// Package oksubset is right: a subset test and DeepDerivative both allow keys that others
// added to the live template.
package oksubset

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
	wantLabels := map[string]string{"app": widget.Name}
	wantAnnotations := map[string]string{"example.com/image": widget.Spec.Image}
	if contains(live.Spec.Template.Labels, wantLabels) &&
		equality.Semantic.DeepDerivative(wantAnnotations, live.Spec.Template.Annotations) {
		return ctrl.Result{}, nil
	}
	metav1.SetMetaDataLabel(&live.Spec.Template.ObjectMeta, "app", widget.Name)
	metav1.SetMetaDataAnnotation(&live.Spec.Template.ObjectMeta, "example.com/image", widget.Spec.Image)
	return ctrl.Result{}, r.Update(ctx, live)
}

func contains(have, want map[string]string) bool {
	for key, value := range want {
		if got, ok := have[key]; !ok || got != value {
			return false
		}
	}
	return true
}
