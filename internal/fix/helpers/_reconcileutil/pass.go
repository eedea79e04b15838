// Package reconcileutil holds the helpers that reconcilelint's fixes call.
package reconcileutil

import (
	"errors"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
)

// The delay doubles from firstDelay, so quietPasses of them last about half a minute.
const firstDelay, quietPasses = 5 * time.Millisecond, 12

// streaks counts each request's Conflicts since its last pass that succeeded.
var streaks sync.Map

type streak[Reconciler, Request comparable] struct {
	reconciler Reconciler
	request    Request
}

// RetryPass, deferred first in Reconcile, turns an optimistic-lock Conflict into a short, quiet
// requeue, so that the pass decides again on newer data. One that does not end is an error again.
func RetryPass[Reconciler, Request comparable](r Reconciler, req Request, requeueAfter *time.Duration, err *error) {
	key := streak[Reconciler, Request]{r, req}
	// RequeueAfter resets the queue's backoff, so only a success renews the allowance.
	if *err == nil {
		streaks.Delete(key)
	} else if onlyLockConflicts(*err) {
		stored, _ := streaks.Load(key)
		if passes, _ := stored.(int); passes < quietPasses {
			streaks.Store(key, passes+1)
			*requeueAfter, *err = wait.Jitter(firstDelay<<passes, 1), nil
		}
	}
}

// onlyLockConflicts reports whether err says that a version was stale, and nothing else.
func onlyLockConflicts(err error) bool {
	var parts []error
	switch err := err.(type) { //nolint:errorlint // takes one level at a time
	case interface{ Unwrap() []error }:
		parts = err.Unwrap()
	case interface{ WrappedErrors() []error }: // go-multierror
		parts = err.WrappedErrors()
	default:
		if inner := errors.Unwrap(err); inner != nil {
			return onlyLockConflicts(inner)
		}
		return apierrors.IsConflict(err) && !apierrors.HasStatusCause(err, metav1.CauseTypeFieldManagerConflict)
	}
	return len(parts) > 0 && !slices.ContainsFunc(parts, func(part error) bool { return !onlyLockConflicts(part) })
}
