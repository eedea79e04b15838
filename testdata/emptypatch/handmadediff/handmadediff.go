// Package handmadediff is wrong: the base is copied after the change, and the patch is worked out
// by hand with CreateMergePatch and sent as a RawPatch.
package handmadediff

import (
	"context"
	"encoding/json"
	"errors"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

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
	widget.Spec.Image = "widget:2"
	return ctrl.Result{}, r.save(ctx, widget)
}

func (r *Reconciler) save(ctx context.Context, widget *widgetv1.Widget) error {
	return r.sendDifference(ctx, widget.DeepCopy(), widget)
}

func (r *Reconciler) sendDifference(ctx context.Context, from, to client.Object) error {
	a, errFrom := json.Marshal(from)
	b, errTo := json.Marshal(to)
	if err := errors.Join(errFrom, errTo); err != nil {
		return err
	}
	difference, err := jsonpatch.CreateMergePatch(a, b) // want "emptypatch"
	if err != nil {
		return err
	}
	return r.Patch(ctx, to, client.RawPatch(types.MergePatchType, difference))
}
