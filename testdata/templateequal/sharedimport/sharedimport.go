// Package sharedimport is wrong twice, and the two comparisons are the last uses of an import.
package sharedimport

import (
	"context"
	"reflect"
	"time"

	appsv1 "k8s.io/api/apps/v1"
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
	if labelled(live, nil) && annotated(live, nil) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{RequeueAfter: time.Second}, nil
}

func labelled(live *appsv1.Deployment, want map[string]string) bool {
	return reflect.DeepEqual(live.Spec.Template.Labels, want) // want "templateequal"
}

func annotated(live *appsv1.Deployment, want map[string]string) bool {
	return reflect.DeepEqual(live.Spec.Template.Annotations, want) // want "templateequal"
}
