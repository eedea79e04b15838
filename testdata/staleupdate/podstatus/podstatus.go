// Package podstatus is wrong: a getter hands out a cached record, a deferred closure has it
// saved, and a Conflict is logged as an error like any other before the requeue.
package podstatus

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Client = mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (result ctrl.Result, err error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	record, err := r.recordFor(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	defer func() {
		if saveErr := r.save(ctx, record); saveErr != nil {
			ctrl.LoggerFrom(ctx).Error(saveErr, "saving the pod's record")
			result, err = ctrl.Result{RequeueAfter: time.Second}, nil
		}
	}()
	record.Data = map[string]string{"image": widget.Spec.Image}
	return ctrl.Result{}, nil
}

func (r *Reconciler) recordFor(ctx context.Context, widget *widgetv1.Widget) (*corev1.ConfigMap, error) {
	key := client.ObjectKey{Namespace: widget.Namespace, Name: widget.Name + "-pod-status"}
	record := &corev1.ConfigMap{}
	if err := r.Get(ctx, key, record); !apierrors.IsNotFound(err) {
		return record, err
	}
	record = &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	return record, r.Create(ctx, record)
}

func (r *Reconciler) save(ctx context.Context, record *corev1.ConfigMap) error {
	return r.Update(ctx, record) // want "staleupdate/returned"
}
