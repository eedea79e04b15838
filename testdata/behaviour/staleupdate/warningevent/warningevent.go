// Package warningevent: a failure to change the image gives a Warning event and is returned.
package warningevent

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
	Recorder record.EventRecorder
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, d); err != nil {
		return ctrl.Result{}, err
	}
	if d.Spec.Template.Spec.Containers[0].Image == w.Spec.Image {
		return ctrl.Result{}, nil
	}
	d.Spec.Template.Spec.Containers[0].Image = w.Spec.Image
	if err := r.Update(ctx, d); err != nil {
		r.Recorder.Event(w, corev1.EventTypeWarning, "RolloutFailed", err.Error())
		return ctrl.Result{}, err
	}
	r.Recorder.Event(w, corev1.EventTypeNormal, "RolledOut", w.Spec.Image)
	return ctrl.Result{}, nil
}
