package reconcileutil

import (
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// requeueDelay gives the cache time to catch up.
const requeueDelay = time.Second

// RequeueOnConflict, deferred in Reconcile, turns a Conflict into a quiet requeue.
// An error that was joined with it is still returned.
func RequeueOnConflict(result *reconcile.Result, err *error) {
	if onlyConflicts(*err) {
		*result, *err = reconcile.Result{RequeueAfter: requeueDelay}, nil
	}
}

func onlyConflicts(err error) bool {
	if joined, ok := err.(interface{ Unwrap() []error }); ok { //nolint:errorlint // looks at one level
		for _, part := range joined.Unwrap() {
			if !onlyConflicts(part) {
				return false
			}
		}
		return apierrors.IsConflict(err)
	}
	// go-multierror lists its parts through another method.
	if joined, ok := err.(interface{ WrappedErrors() []error }); ok { //nolint:errorlint // looks at one level
		return onlyConflicts(errors.Join(joined.WrappedErrors()...))
	}
	if inner := errors.Unwrap(err); inner != nil {
		return onlyConflicts(inner)
	}
	return apierrors.IsConflict(err)
}
