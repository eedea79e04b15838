// Package okothermaps is right: the exact comparisons cover the object's own labels, its
// selector and a volume claim template. Of the pod template only one stored key is read.
package okothermaps

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"strconv"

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
	live := &appsv1.StatefulSet{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	app := map[string]string{"app": widget.Name}
	if !maps.Equal(live.Spec.Selector.MatchLabels, app) {
		return ctrl.Result{}, errors.New("the selector cannot be changed")
	}
	for _, claim := range live.Spec.VolumeClaimTemplates {
		if !reflect.DeepEqual(claim.Labels, app) {
			return ctrl.Result{}, errors.New("volume claims cannot be changed")
		}
	}
	revision := strconv.FormatInt(widget.Generation, 10)
	if maps.Equal(live.Labels, app) && reflect.DeepEqual(live.Spec.Template.Annotations["example.com/revision"], revision) {
		return ctrl.Result{}, nil
	}
	live.Labels = app
	metav1.SetMetaDataAnnotation(&live.Spec.Template.ObjectMeta, "example.com/revision", revision)
	return ctrl.Result{}, r.Update(ctx, live)
}
