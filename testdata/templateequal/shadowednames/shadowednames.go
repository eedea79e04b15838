// Package shadowednames is wrong: the live template's labels reach an exact comparison through
// a pointer and a getter. Locals named labels and maps hide the usual import names.
package shadowednames

import (
	"context"
	stdmaps "maps"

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
	maps := []map[string]string{{"app": req.Name}, {"tier": "web"}}
	want := map[string]string{}
	for _, layer := range maps {
		stdmaps.Copy(want, layer)
	}
	template := &live.Spec.Template
	labels := template.GetLabels()
	if !live.Spec.Paused && !stdmaps.Equal(labels, want) { // want "templateequal"
		template.SetLabels(want)
		return ctrl.Result{}, r.Update(ctx, live)
	}
	return ctrl.Result{}, nil
}
