package reconcileutil

import (
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// RequeueOnConflict, deferred in Reconcile, turns a Conflict into a quiet requeue. It keeps the
// signature of version 1, which cannot tell when a Conflict does not end. RetryPass can.
func RequeueOnConflict(result *reconcile.Result, err *error) {
	if onlyLockConflicts(*err) {
		*result, *err = reconcile.Result{RequeueAfter: time.Second}, nil
	}
}
