// Package okcmpoptions is right: cmp.Equal is given an option that leaves out every annotation
// the reconciler does not own.
package okcmpoptions

import (
	"context"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	appsv1 "k8s.io/api/apps/v1"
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
	want := map[string]string{"example.com/image": widget.Spec.Image}
	foreign := cmpopts.IgnoreMapEntries(func(key, _ string) bool { return !strings.HasPrefix(key, "example.com/") })
	if cmp.Equal(live.Spec.Template.Annotations, want, foreign) {
		return ctrl.Result{}, nil
	}
	metav1.SetMetaDataAnnotation(&live.Spec.Template.ObjectMeta, "example.com/image", widget.Spec.Image)
	return ctrl.Result{}, r.Update(ctx, live)
}
