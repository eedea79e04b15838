// Package reconcileutil holds the helpers that reconcilelint's fixes call.
package reconcileutil

import (
	"errors"
	"slices"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// quietPasses is how many Conflicts in a row are taken for a cache that lags. Further ones are errors again.
const quietPasses = 12

// streaks holds, for each key, the Conflicts that it has met since its last success.
type streaks struct{ sync.Map }

// passes has a streak for each request to a reconciler.
var passes streaks

// extend adds a Conflict to a streak, and returns its length. That stops growing once it is past quietPasses.
func extend[Key comparable](s *streaks, key Key, conflict error) int {
	stored, _ := s.Load(key)
	earlier, _ := stored.([]error)
	conflicts := append(slices.Clone(earlier[:min(len(earlier), quietPasses)]), conflict)
	s.Store(key, conflicts)
	return len(conflicts)
}

// has reports whether one of the streaks matches.
func (s *streaks) has(match func(conflicts []error) bool) (found bool) {
	s.Range(func(_, stored any) bool {
		conflicts, _ := stored.([]error)
		found = match(conflicts)
		return !found
	})
	return found
}

// Quiet reports whether an error that the pass is about to return need not be logged or recorded:
// it is an optimistic-lock Conflict, and passes have not been failing on that object for long.
func Quiet(err error) bool {
	conflict := lockConflict(err)
	return conflict != nil && !passes.has(func(conflicts []error) bool {
		return len(conflicts) >= quietPasses && conflicts[len(conflicts)-1].Error() == conflict.Error()
	})
}

// KeepConflict returns reworded, an error that has only the text of cause. If cause is a
// Conflict, this package still knows it for one. To all other code the error is as it was.
func KeepConflict(cause, reworded error) error {
	if conflict := lockConflict(cause); conflict != nil && reworded != nil {
		return &rewordedError{reworded, conflict}
	}
	return reworded
}

type rewordedError struct{ reworded, conflict error }

func (e *rewordedError) Error() string { return e.reworded.Error() }
func (e *rewordedError) Unwrap() error { return e.reworded }

// lockConflict returns the server's error if err says that a version was stale, and nothing else.
func lockConflict(err error) error {
	var parts []error
	switch err := err.(type) { //nolint:errorlint // takes one level at a time
	case *rewordedError:
		return err.conflict
	case interface{ Unwrap() []error }:
		parts = err.Unwrap()
	case interface{ Errors() []error }: // apimachinery's Aggregate
		parts = err.Errors()
	case interface{ WrappedErrors() []error }: // go-multierror
		parts = err.WrappedErrors()
	default:
		if inner := errors.Unwrap(err); inner != nil {
			return lockConflict(inner)
		}
		if isStaleVersion(err) {
			return err
		}
	}
	if len(parts) == 0 || slices.ContainsFunc(parts, func(part error) bool { return lockConflict(part) == nil }) {
		return nil
	}
	return lockConflict(parts[0])
}

// isStaleVersion leaves out the Conflicts that no retry cures: another manager's field, and another object's UID.
func isStaleVersion(err error) bool {
	return apierrors.IsConflict(err) &&
		!apierrors.HasStatusCause(err, metav1.CauseTypeFieldManagerConflict) &&
		!strings.Contains(err.Error(), "UID in ")
}
