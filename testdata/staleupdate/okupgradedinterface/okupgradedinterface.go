// Package okupgradedinterface is right: the only saver there is can also patch, so the type
// assertion always holds and the Update never runs.
package okupgradedinterface

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type saver interface {
	Save(ctx context.Context, widget *widgetv1.Widget) error
}

type labeller interface {
	Label(ctx context.Context, widget *widgetv1.Widget) error
}

type apiSaver struct{ api client.Client }

func (s *apiSaver) Save(ctx context.Context, widget *widgetv1.Widget) error {
	return s.api.Update(ctx, widget)
}

func (s *apiSaver) Label(ctx context.Context, widget *widgetv1.Widget) error {
	return s.api.Patch(ctx, widget, client.RawPatch("application/merge-patch+json", []byte(`{"metadata":{"labels":{"seen":"yes"}}}`)))
}

type LabellingReconciler struct {
	client.Client
}

func (r *LabellingReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var out saver = &apiSaver{api: r.Client}
	if better, ok := out.(labeller); ok {
		return ctrl.Result{}, better.Label(ctx, widget)
	}
	metav1.SetMetaDataLabel(&widget.ObjectMeta, "seen", "yes")
	return ctrl.Result{}, out.Save(ctx, widget)
}
