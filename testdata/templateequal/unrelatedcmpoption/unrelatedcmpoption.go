// Package unrelatedcmpoption is wrong: the only option given to cmp.Equal is about quantities, so the template
// annotations are still compared exactly.
package unrelatedcmpoption

import (
	"context"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/resource"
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
		return ctrl.Result{}, err
	}
	sameAmount := cmp.Comparer(func(a, b resource.Quantity) bool { return a.Cmp(b) == 0 })
	if !cmp.Equal(live.Spec.Template, widget.Spec.Template, sameAmount) { // want "templateequal"
		return ctrl.Result{}, r.Delete(ctx, live)
	}
	return ctrl.Result{}, nil
}
