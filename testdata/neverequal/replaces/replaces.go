// Package replaces is wrong: the stored pod spec always has more in it than the built one, so the
// Pod is deleted as soon as it exists.
package replaces

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func desired(widget *widgetv1.Widget) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: widget.Name, Namespace: widget.Namespace},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: widget.Spec.Image}}},
	}
}

func outdated(live, want *corev1.Pod) bool {
	return !equality.Semantic.DeepEqual(live.Spec, want.Spec) // want "neverequal/stalls"
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	pod := &corev1.Pod{}
	err := r.Get(ctx, req.NamespacedName, pod)
	switch {
	case apierrors.IsNotFound(err):
		err = r.Create(ctx, desired(widget))
	case err == nil && outdated(pod, desired(widget)):
		err = r.Delete(ctx, pod)
	}
	return ctrl.Result{}, err
}
