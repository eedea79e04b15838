// Package resulterror asks for a delay beside an error, and controller-runtime ignores the delay.
package resulterror

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

type Reconciler struct{}

func (*Reconciler) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{RequeueAfter: time.Hour}, errors.New("not ready")
}
