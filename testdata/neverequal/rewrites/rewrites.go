// Package rewrites is wrong: the server gives the volume a mode, so the StatefulSet is written on
// every pass.
package rewrites

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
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
	set := &appsv1.StatefulSet{}
	if err := r.Get(ctx, req.NamespacedName, set); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	volumes := []corev1.Volume{{Name: "keys", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: widget.Name}}}}
	if equality.Semantic.DeepEqual(set.Spec.Template.Spec.Volumes, volumes) { // want "neverequal/rewrites"
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(set.DeepCopy())
	set.Spec.Template.Spec.Volumes = volumes
	return ctrl.Result{}, r.Patch(ctx, set, base)
}
