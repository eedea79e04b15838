// Package plainargs: the container has its command first, and then a flag for each setting that has a
// value.
package plainargs

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: w.Name, Namespace: w.Namespace}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, live, func() error {
		live.Spec.Template.Spec.Containers = []corev1.Container{{Name: "app", Image: w.Spec.Image, Args: arguments(w.Spec.Env)}}
		return nil
	})
	return ctrl.Result{}, err
}

func arguments(settings map[string]string) []string {
	args := []string{"serve"}
	for name, value := range settings {
		if value == "" {
			continue
		}
		args = append(args, "--"+name+"="+value)
	}
	return args
}
