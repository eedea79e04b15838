// Package digested is wrong, and has no fix: a digest of the live map would take in the keys that a merge keeps.
package digested

import (
	"context"
	"crypto/sha256"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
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
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if digest(live.Spec.Template.Annotations) == digest(widget.Spec.Template.Annotations) {
		return ctrl.Result{}, nil
	}
	live.Spec.Template.Annotations = widget.Spec.Template.Annotations // want "templateassign"
	return ctrl.Result{}, r.Update(ctx, live)
}

func digest(annotations map[string]string) [32]byte {
	return sha256.Sum256([]byte(fmt.Sprint(annotations)))
}
