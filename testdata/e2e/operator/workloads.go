package main

import (
	"context"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type template struct{ client.Client }

func (r *template) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); apierrors.IsNotFound(err) {
		return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, deploymentFor(widget)))
	} else if err != nil {
		return ctrl.Result{}, err
	}
	desired := deploymentFor(widget)
	if maps.Equal(live.Spec.Template.Annotations, desired.Spec.Template.Annotations) {
		return ctrl.Result{}, nil
	}
	live.Spec.Template = desired.Spec.Template
	return ctrl.Result{}, r.Update(ctx, live)
}

type ownMetadata struct{ client.Client }

func (r *ownMetadata) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); apierrors.IsNotFound(err) {
		return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, deploymentFor(widget)))
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if !maps.Equal(live.Annotations, widget.Spec.Env) {
		live.Annotations = widget.Spec.Env
		return ctrl.Result{}, r.Update(ctx, live)
	}
	return ctrl.Result{}, nil
}

type mapOrder struct{ client.Client }

func (r *mapOrder) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); apierrors.IsNotFound(err) {
		return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, deploymentFor(widget)))
	} else if err != nil {
		return ctrl.Result{}, err
	}
	var env []corev1.EnvVar
	for name, value := range widget.Spec.Env {
		env = append(env, corev1.EnvVar{Name: name, Value: value})
	}
	if !slices.Equal(live.Spec.Template.Spec.Containers[0].Env, env) {
		live.Spec.Template.Spec.Containers[0].Env = env
		if err := r.Update(ctx, live); err != nil {
			return ctrl.Result{}, err
		}
	}
	return again, nil
}

func deploymentFor(widget *widgetv1.Widget) *appsv1.Deployment {
	app := map[string]string{"app": widget.Name}
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: widget.Namespace, Name: widget.Name,
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(widget, schema.FromAPIVersionAndKind("example.com/v1", "Widget"))},
		},
		Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: app},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: app, Annotations: widget.Spec.Env},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "example.com/widget:1"}}},
			},
		},
	}
}
