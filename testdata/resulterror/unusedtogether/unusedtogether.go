// Package unusedtogether is wrong twice. The two fixes together must not leave delay unused.
package unusedtogether

import (
	"context"
	"os"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	delay := time.Second
	if err := os.Remove("x"); err != nil {
		return ctrl.Result{RequeueAfter: delay}, err // want "resulterror"
	}
	if err := os.Remove("y"); err != nil {
		return ctrl.Result{RequeueAfter: delay}, err // want "resulterror"
	}
	return ctrl.Result{}, nil
}
