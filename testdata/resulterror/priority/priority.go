// Package priority is wrong twice. Only the second fix is unsafe, since it drops a Priority.
package priority

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

type Reconciler struct{ Priority *int }

func (r *Reconciler) Reconcile(_ context.Context, req ctrl.Request) (ctrl.Result, error) {
	later := ctrl.Result{RequeueAfter: time.Minute}
	if req.Namespace == "" {
		return later, nil
	}
	if req.Name == "" {
		return later, errors.New("no name") // want "resulterror"
	}
	urgent := ctrl.Result{RequeueAfter: time.Second}
	urgent.Priority = r.Priority
	return urgent, errors.New("not ready") // want "resulterror"
}
