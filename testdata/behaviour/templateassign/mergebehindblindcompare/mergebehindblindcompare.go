// Package mergebehindblindcompare: the pods stop rolling after someone has restarted them.
package mergebehindblindcompare

import (
	"context"
	"maps"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

const stamp = "example.com/rolled-at"

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	live := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, live); err != nil {
		return ctrl.Result{}, err
	}
	base := client.MergeFrom(live.DeepCopy())
	seen := live.Spec.Template.Annotations
	delete(seen, stamp)
	if maps.Equal(seen, w.Spec.Template.Annotations) {
		return ctrl.Result{}, nil
	}
	live.Spec.Template = w.Spec.Template
	metav1.SetMetaDataAnnotation(&live.Spec.Template.ObjectMeta, stamp, time.Now().Format(time.RFC3339Nano))
	return ctrl.Result{}, r.Patch(ctx, live, base)
}
