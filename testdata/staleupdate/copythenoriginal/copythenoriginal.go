// Package copythenoriginal is wrong: the first write refreshes only the copy, so the original
// still holds the old version when its status is written.
package copythenoriginal

import (
	"context"
	"time"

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

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	labelled := widget.DeepCopy()
	metav1.SetMetaDataLabel(&labelled.ObjectMeta, "example.com/seen", "true")
	if err := r.Update(ctx, labelled); err != nil {
		if apierrors.IsConflict(err) {
			return ctrl.Result{RequeueAfter: time.Second}, nil
		}
		return ctrl.Result{}, err
	}

	widget.Status.Phase = "Labelled"
	if err := r.Status().Update(ctx, widget); err != nil { // want "staleupdate/self"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}
