// Package conditiontext is wrong: a condition's message is in map order.
package conditiontext

import (
	"context"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := widget.DeepCopy()
	var names []string
	for name := range widget.Spec.Env { // want "maporder"
		names = append(names, name)
	}
	meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Ready", Message: strings.Join(names, ",")})
	return ctrl.Result{}, r.Status().Patch(ctx, widget, client.MergeFrom(base))
}
