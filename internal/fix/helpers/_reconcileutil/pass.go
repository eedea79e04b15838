package reconcileutil

import (
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// The delay doubles from firstDelay, as the default rate limiter's does. quietPasses of them last about half a minute.
const firstDelay = 5 * time.Millisecond

type passKey[Reconciler, Request comparable] struct {
	reconciler Reconciler
	request    Request
}

// RetryPass, deferred first in Reconcile, turns an optimistic-lock Conflict into a short, quiet
// requeue, so that the pass decides again on newer data. One that does not end is an error again.
func RetryPass[Reconciler, Request comparable](r Reconciler, req Request, requeueAfter *time.Duration, err *error) {
	if streak := endPass(r, req, *err); streak > 0 {
		*requeueAfter, *err = wait.Jitter(firstDelay<<(streak-1), 1), nil
	}
}

// endPass returns how many passes in a row have now ended in a Conflict, or 0 if err is to stay as it is.
func endPass[Reconciler, Request comparable](r Reconciler, req Request, err error) int {
	key := passKey[Reconciler, Request]{r, req}
	// A requeue can reset the queue's backoff, so only a success renews the allowance.
	if err == nil {
		passes.Delete(key)
	}
	conflict := lockConflict(err)
	if conflict == nil || errors.Is(err, reconcile.TerminalError(nil)) {
		return 0
	}
	if streak := extend(&passes, key, conflict); streak <= quietPasses {
		return streak
	}
	return 0
}
