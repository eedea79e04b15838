package reconcileutil

import "sigs.k8s.io/controller-runtime/pkg/reconcile"

// RequeuePass is RetryPass for a controller with a rate limiter of its own. That limiter
// decides when the next pass comes, as it does after an error.
func RequeuePass[Reconciler, Request comparable](r Reconciler, req Request, result *reconcile.Result, err *error) {
	if endPass(r, req, *err) > 0 {
		result.Requeue, result.RequeueAfter, *err = true, 0, nil //nolint:staticcheck // nothing else asks the limiter
	}
}
