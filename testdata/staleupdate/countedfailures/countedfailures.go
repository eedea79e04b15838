// Package countedfailures is wrong, but loses no write: failures are counted or listed, and then fail the pass.
package countedfailures

import (
	"context"
	"fmt"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widgets := &widgetv1.WidgetList{}
	if err := r.List(ctx, widgets); err != nil {
		return ctrl.Result{}, err
	}
	failed := 0
	for i := range widgets.Items {
		if r.Status().Update(ctx, &widgets.Items[i]) != nil { // want "staleupdate/returned"
			failed++
		}
	}
	if failed > 0 {
		return ctrl.Result{}, fmt.Errorf("%d widgets were not saved", failed)
	}
	return ctrl.Result{}, nil
}

type Lister struct {
	client.Client
}

func (r *Lister) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	widgets := &widgetv1.WidgetList{}
	if err := r.List(ctx, widgets); err != nil {
		return ctrl.Result{}, err
	}
	var failed []string
	for i := range widgets.Items {
		if r.Status().Update(ctx, &widgets.Items[i]) != nil { // want "staleupdate/returned"
			failed = append(failed, widgets.Items[i].Name)
		}
	}
	if len(failed) > 0 {
		return ctrl.Result{}, fmt.Errorf("not saved: %v", failed)
	}
	return ctrl.Result{}, nil
}
