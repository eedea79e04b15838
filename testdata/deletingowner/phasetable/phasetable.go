// Package phasetable is wrong: the steps of a pass stand in a table, and none of them tests whether
// the Widget is being deleted.
package phasetable

import (
	"context"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Owns(&appsv1.StatefulSet{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	steps := []struct {
		name string
		run  func(context.Context, *widgetv1.Widget) error
	}{
		{"validate", r.validate},
		{"workload", r.ensureWorkload},
	}
	for _, step := range steps {
		if err := step.run(ctx, widget); err != nil {
			return ctrl.Result{}, fmt.Errorf("%s: %w", step.name, err)
		}
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) validate(_ context.Context, widget *widgetv1.Widget) error {
	if widget.Spec.Image == "" {
		return errors.New("no image")
	}
	return nil
}

func (r *Reconciler) ensureWorkload(ctx context.Context, widget *widgetv1.Widget) error {
	workload := &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Name: widget.Name, Namespace: widget.Namespace}}
	if err := controllerutil.SetControllerReference(widget, workload, r.Scheme()); err != nil {
		return err
	}
	return client.IgnoreAlreadyExists(r.Create(ctx, workload)) // want "deletingowner/workload"
}
