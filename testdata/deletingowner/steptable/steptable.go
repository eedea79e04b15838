// Package steptable is wrong: a pass runs a table of steps, one of which creates the watched
// StatefulSet, and nothing tests whether the Widget is being deleted.
package steptable

import (
	"context"
	"errors"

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

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	p := &pass{Client: r.Client, widget: widget}
	for _, step := range []func(context.Context) error{p.validate, p.ensureSet} {
		if err := step(ctx); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

type pass struct {
	client.Client
	widget *widgetv1.Widget
}

func (p *pass) validate(context.Context) error {
	if p.widget.Spec.Image == "" {
		return errors.New("no image")
	}
	return nil
}

func (p *pass) ensureSet(ctx context.Context) error {
	set := &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Name: p.widget.Name, Namespace: p.widget.Namespace}}
	set.Spec.Template = p.widget.Spec.Template
	if err := controllerutil.SetControllerReference(p.widget, set, p.Scheme()); err != nil {
		return err
	}
	return client.IgnoreAlreadyExists(p.Create(ctx, set)) // want "deletingowner/workload"
}

func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Owns(&appsv1.StatefulSet{}).Complete(r)
}
