// Package rereadinloop is wrong: after a Conflict the helper reads over the object, which erases the
// caller's status. The next attempt saves the stored status and reports success.
package rereadinloop

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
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
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, saveStatus(ctx, r.Client, widget)
}

func saveStatus(ctx context.Context, c client.Client, object client.Object) error {
	for attempt := 0; attempt < 3; attempt++ {
		err := c.Status().Update(ctx, object)
		if !apierrors.IsConflict(err) {
			return err
		}
		if err := c.Get(ctx, client.ObjectKeyFromObject(object), object); err != nil { // want "lostchange"
			return err
		}
	}
	return errors.New("too many conflicts")
}
